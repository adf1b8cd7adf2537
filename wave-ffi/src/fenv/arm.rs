//! ARM's environment: FPCR and FPSR in 64-bit code, and FPSCR, which joins them, in 32-bit code.

use std::arch::asm;

#[derive(Clone, Copy)]
pub(crate) struct Environment {
    /// At zero, ARM rounds to nearest, keeps denormals and traps nothing.
    control: usize,
    status: usize,
}

impl Environment {
    /// Keeps the flags, so that a host with the default modes needs no write.
    #[inline]
    pub(super) fn with_default_modes(self) -> Self {
        Self { control: 0, ..self }
    }
}

#[cfg(target_arch = "aarch64")]
impl Environment {
    #[inline]
    pub fn current() -> Self {
        let (control, status);
        // SAFETY: it only reads two registers, which any program may.
        unsafe {
            asm!(
                "mrs {}, fpcr",
                "mrs {}, fpsr",
                out(reg) control,
                out(reg) status,
                options(nostack, preserves_flags),
            );
        }
        Self { control, status }
    }

    /// Writes the registers that differ from `current`. Writing is slower than reading.
    #[inline]
    pub(super) fn replace(self, current: Self) {
        if self.control != current.control {
            // SAFETY: no reserved bit is set, and the caller does no arithmetic in a host's modes.
            unsafe { asm!("msr fpcr, {}", in(reg) self.control, options(nostack)) };
        }
        if self.status != current.status {
            // SAFETY: the value was read from this register.
            unsafe { asm!("msr fpsr, {}", in(reg) self.status, options(nostack)) };
        }
    }
}

#[cfg(target_arch = "arm")]
impl Environment {
    #[inline]
    pub fn current() -> Self {
        /// Of FPSCR: the exception flags, saturation, and the result of a comparison.
        const STATUS: usize = 0xF800_009F;
        let fpscr: usize;
        // SAFETY: it only reads a register, which any program may.
        unsafe { asm!("vmrs {}, fpscr", out(reg) fpscr, options(nostack, preserves_flags)) };
        Self { control: fpscr & !STATUS, status: fpscr & STATUS }
    }

    /// Writes the register if it differs from `current`. Writing is slower than reading.
    #[inline]
    pub(super) fn replace(self, current: Self) {
        if (self.control, self.status) != (current.control, current.status) {
            // SAFETY: no reserved bit is set, and the caller does no arithmetic in a host's modes.
            unsafe { asm!("vmsr fpscr, {}", in(reg) self.control | self.status, options(nostack)) };
        }
    }
}
