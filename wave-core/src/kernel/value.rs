//! Operators over a back end's values, so that the kernel reads as arithmetic.

use super::backend::Backend;
use core::ops::{Add, BitAnd, BitXor, Mul, Neg, Shl, Shr, Sub};

/// A 32-bit integer in each lane.
#[derive(Clone, Copy)]
pub(crate) struct Int<B: Backend>(pub B, pub B::Int);

/// Two Q15 fractions in each lane, one for each of two waves. `*` rounds back to Q15.
#[derive(Clone, Copy)]
pub(crate) struct Pair<B: Backend>(pub B, pub B::Pair);

/// A value, or a constant that is broadcast to every lane.
pub(crate) trait Operand<T> {
    fn broadcast(self, other: T) -> T;
}

macro_rules! value {
    ($Value:ident, $constant:ty, $splat:ident, $name:ident, $shr:ident, $sub:ident,
     [$($Operator:ident $method:ident $operation:ident),*], [$($plain:ident $inner:ident),*]) => {
        impl<B: Backend> Operand<$Value<B>> for $Value<B> {
            #[inline(always)]
            fn broadcast(self, _: Self) -> Self {
                self
            }
        }

        impl<B: Backend> Operand<$Value<B>> for $constant {
            #[inline(always)]
            fn broadcast(self, other: $Value<B>) -> $Value<B> {
                $Value(other.0, other.0.$splat(self))
            }
        }

        $(impl<B: Backend, T: Operand<Self>> $Operator<T> for $Value<B> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: T) -> Self {
                Self(self.0, self.0.$operation(self.1, other.broadcast(self).1))
            }
        })*

        impl<B: Backend> Sub<$Value<B>> for $constant {
            type Output = $Value<B>;
            #[inline(always)]
            fn sub(self, other: $Value<B>) -> $Value<B> {
                $Value(other.0, other.0.$sub(other.0.$splat(self), other.1))
            }
        }

        impl<B: Backend> Neg for $Value<B> {
            type Output = Self;
            #[inline(always)]
            fn neg(self) -> Self {
                Self(self.0, self.0.$sub(self.0.$splat(0), self.1))
            }
        }

        impl<B: Backend> Shr<u32> for $Value<B> {
            type Output = Self;
            #[inline(always)]
            fn shr(self, bits: u32) -> Self {
                Self(self.0, self.0.$shr(self.1, bits))
            }
        }

        impl<B: Backend> $Value<B> {
            $(#[inline(always)]
            pub fn $plain(self, other: impl Operand<Self>) -> Self {
                Self(self.0, self.0.$inner(self.1, other.broadcast(self).1))
            })*

            /// In shader text, gives the value a variable of this name.
            #[inline(always)]
            pub fn named(self, name: &'static str) -> Self {
                Self(self.0, self.0.$name(name, self.1))
            }
        }
    };
}

value!(Int, i32, int, name, shr, sub,
    [Add add add, Sub sub sub, Mul mul mul, BitAnd bitand and],
    [min min, max max, wrapping_add wrapping_add, wrapping_mul wrapping_mul]);

value!(Pair, i16, pair, name_pair, pair_shr, pair_sub,
    [Add add pair_add, Sub sub pair_sub, Mul mul pair_mul, BitXor bitxor pair_xor],
    [min pair_min, max pair_max]);

impl<B: Backend> Shl<u32> for Int<B> {
    type Output = Self;
    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        Self(self.0, self.0.shl(self.1, bits))
    }
}

impl<B: Backend> Int<B> {
    #[inline(always)]
    pub fn constant(backend: B, value: i32) -> Self {
        Self(backend, backend.int(value))
    }

    #[inline(always)]
    pub fn abs(self) -> Self {
        Self(self.0, self.0.abs(self.1))
    }

    /// `low` must not exceed `high`.
    #[inline(always)]
    pub fn clamp(self, low: impl Operand<Self>, high: impl Operand<Self>) -> Self {
        Self(self.0, self.0.clamp(self.1, low.broadcast(self).1, high.broadcast(self).1))
    }

    /// `if self < bound { yes } else { no }`
    #[inline(always)]
    pub fn if_less(
        self,
        bound: impl Operand<Self>,
        yes: impl Operand<Self>,
        no: impl Operand<Self>,
    ) -> Self {
        let (bound, yes, no) = (bound.broadcast(self), yes.broadcast(self), no.broadcast(self));
        Self(self.0, self.0.if_less(self.1, bound.1, yes.1, no.1))
    }

    /// Divides by 2^`bits`, rounding to nearest.
    #[inline(always)]
    pub fn round_shift(self, bits: u32) -> Self {
        (self + (1 << (bits - 1))) >> bits
    }
}

impl<B: Backend> Pair<B> {
    #[inline(always)]
    pub fn high_halves(first: Int<B>, second: Int<B>) -> Self {
        Self(first.0, first.0.high_halves(first.1, second.1))
    }

    /// `total` plus the dot product of the pair with the two 16-bit halves of `packed`.
    #[inline(always)]
    pub fn dot_add(self, total: Int<B>, packed: Int<B>) -> Int<B> {
        Int(self.0, self.0.dot_add(total.1, self.1, packed.1))
    }
}
