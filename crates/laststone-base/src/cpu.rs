//! Run-time choice of instruction set.
//!
//! The kernels are plain safe Rust. The compiler inlines each into a function for each instruction
//! set and vectorises it there, so one body serves every CPU and a default build gets them all.
//! AVX-512 is left out: the kernels wait on the cache, and it was little or no faster on Zen 4 and 5.

/// An instruction set that this CPU is known to have.
#[derive(Clone, Copy, Debug)]
pub struct Cpu {
    has_avx2: bool,
}

impl Cpu {
    /// Every instruction set that this CPU has, slowest first.
    pub fn all() -> impl Iterator<Item = Self> {
        let avx2 = Some(Self::best()).filter(|best| best.has_avx2);
        [Self { has_avx2: false }].into_iter().chain(avx2)
    }

    pub fn best() -> Self {
        #[cfg(target_arch = "x86_64")]
        let has_avx2 = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        #[cfg(not(target_arch = "x86_64"))]
        let has_avx2 = false;
        Self { has_avx2 }
    }

    /// Runs `kernel`, which gains only as far as it and what it calls are `#[inline(always)]`.
    #[allow(unsafe_code)]
    pub fn run<T>(self, kernel: impl FnOnce() -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        if self.has_avx2 {
            // SAFETY: `avx2` needs only the features that `best` has detected.
            return unsafe { avx2(kernel) };
        }
        kernel()
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
fn avx2<T>(kernel: impl FnOnce() -> T) -> T {
    kernel()
}
