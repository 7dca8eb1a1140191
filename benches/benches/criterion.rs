//! Every comparison but the long ones, under criterion: `cargo bench -p laststone-benches -- FILTER`.

use std::time::Duration;

use criterion::{Criterion, SamplingMode};

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(1))
        .configure_from_args();
    let comparisons = laststone_benches::comparisons(None);
    for comparison in comparisons.iter().filter(|comparison| !comparison.long) {
        let mut group = criterion.benchmark_group(&comparison.work);
        group.sampling_mode(SamplingMode::Flat);
        for method in &comparison.methods {
            group.bench_function(&method.name, |bencher| {
                bencher.iter_custom(|times| comparison.time(method, times))
            });
        }
    }
    criterion.final_summary();
}
