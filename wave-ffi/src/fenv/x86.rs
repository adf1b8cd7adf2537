//! The SSE and x87 environments. Our arithmetic is all SSE, but 32-bit functions return floats on the
//! x87 stack, and MinGW's maths library computes there.

use std::arch::asm;
use std::mem::MaybeUninit;

/// Round to nearest, no flush-to-zero, no denormals-are-zero, and every exception masked.
const DEFAULT_MXCSR: u32 = 0x1F80;
/// The same, with the precision that the platform's C library expects.
const DEFAULT_X87_CONTROL: u16 = if cfg!(target_env = "msvc") { 0x027F } else { 0x037F };

/// The six exception flags, which have the same bits in both units.
const FLAGS: u16 = 0x3F;
/// Of the x87 status word: those flags, the stack fault, and the two bits for a pending trap.
const X87_EXCEPTIONS: u16 = 0x80FF;

#[derive(Clone, Copy)]
pub(crate) struct Environment {
    mxcsr: u32,
    x87_control: u16,
    x87_exceptions: u16,
}

impl Environment {
    #[inline]
    pub fn current() -> Self {
        let (mut mxcsr, mut control) = (MaybeUninit::uninit(), MaybeUninit::uninit());
        let status: u16;
        // SAFETY: the instructions fill the two locals and change no state. None waits for a
        // pending x87 trap.
        unsafe {
            asm!(
                "stmxcsr [{}]",
                "fnstcw [{}]",
                "fnstsw ax",
                in(reg) mxcsr.as_mut_ptr(),
                in(reg) control.as_mut_ptr(),
                out("ax") status,
                options(nostack, preserves_flags),
            );
            Self {
                mxcsr: mxcsr.assume_init(),
                x87_control: control.assume_init(),
                x87_exceptions: status & X87_EXCEPTIONS,
            }
        }
    }

    /// Keeps the flags, so that a host with the default modes needs no write.
    #[inline]
    pub(super) fn with_default_modes(self) -> Self {
        Self {
            mxcsr: DEFAULT_MXCSR | self.mxcsr & u32::from(FLAGS),
            x87_control: DEFAULT_X87_CONTROL,
            x87_exceptions: self.x87_exceptions & FLAGS,
        }
    }

    /// Writes the registers that differ from `current`. Writing is slower than reading.
    #[inline]
    pub(super) fn replace(self, current: Self) {
        if self.mxcsr != current.mxcsr {
            // SAFETY: no reserved bit is set, and the caller does no arithmetic in a host's modes.
            unsafe { asm!("ldmxcsr [{}]", in(reg) &self.mxcsr, options(nostack)) };
        }
        if (self.x87_control, self.x87_exceptions) != (current.x87_control, current.x87_exceptions)
        {
            self.load_x87();
        }
    }

    /// `fldcw` would deliver a pending trap, and cannot set flags, so this edits the whole environment.
    #[cold]
    fn load_x87(self) {
        let mut words = [0_u32; 7];
        // SAFETY: the environment is 28 bytes. Storing it masks every exception, so none is pending.
        unsafe { asm!("fnstenv [{}]", in(reg) &mut words, options(nostack)) };
        words[0] = words[0] & !0xFFFF | u32::from(self.x87_control);
        words[1] = words[1] & !u32::from(X87_EXCEPTIONS) | u32::from(self.x87_exceptions);
        // SAFETY: the register stack's top and tags are as they were just stored.
        unsafe { asm!("fldenv [{}]", in(reg) &words, options(nostack)) };
    }
}
