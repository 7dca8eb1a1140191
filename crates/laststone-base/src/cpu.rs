//! Run-time choice of instruction set.
//!
//! The kernels are plain safe Rust. The compiler inlines each into a function for each instruction
//! set and vectorises it there, so one body serves every CPU and a default build gets them all.
//! AVX-512 is left out: the kernels wait on the cache, and it was little or no faster on Zen 4 and 5.

/// An instruction set that this CPU is known to have.
#[derive(Clone, Copy, Debug)]
pub struct Cpu(Level);

#[derive(Clone, Copy, Debug)]
enum Level {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
}

impl Cpu {
    /// Every instruction set that this CPU has, slowest first.
    pub fn all() -> impl Iterator<Item = Self> {
        let levels = [
            (Level::Portable, true),
            #[cfg(target_arch = "x86_64")]
            (
                Level::Avx2,
                is_x86_feature_detected!("avx2")
                    && is_x86_feature_detected!("bmi1")
                    && is_x86_feature_detected!("bmi2")
                    && is_x86_feature_detected!("popcnt"),
            ),
        ];
        levels
            .into_iter()
            .filter_map(|(level, found)| found.then_some(Self(level)))
    }

    pub fn best() -> Self {
        Self::all().last().unwrap_or(Self(Level::Portable))
    }

    /// Runs `kernel`, which gains only as far as it and what it calls are `#[inline(always)]`.
    #[allow(unsafe_code)]
    pub fn run<T>(self, kernel: impl FnOnce() -> T) -> T {
        match self.0 {
            Level::Portable => kernel(),
            // SAFETY: `avx2` needs only those features, and a `Cpu` of this level is made only in
            // `all`, which has detected them.
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => unsafe { avx2(kernel) },
        }
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
fn avx2<T>(kernel: impl FnOnce() -> T) -> T {
    kernel()
}
