#include "check.h"

#if defined(__x86_64__)

enum { X87_DIVIDE_BY_ZERO = 4 };

const fp_state FP_STATES[] = {
    {"default", {{0x1F80, 0x037F, 0}}},
    {"flags raised", {{0x1FBF, 0x037F, X87_DIVIDE_BY_ZERO}}},
    {"every exception unmasked", {{0x0000, 0x0340, 0}}},
    {"flush to zero", {{0x9F80, 0x037F, 0}}},
    {"denormals are zero", {{0x1FC0, 0x037F, 0}}},
    {"round down", {{0x3F80, 0x077F, 0}}},
    {"round up", {{0x5F80, 0x0B7F, 0}}},
    {"round toward zero", {{0x7F80, 0x0F7F, 0}}},
    {"x87 in single precision", {{0x1F80, 0x007F, 0}}},
    {"everything, with an x87 trap pending", {{0xC045, 0x0840, X87_DIVIDE_BY_ZERO}}},
};

fp_registers read_fp(void) {
    uint32_t mxcsr;
    uint16_t control, status;
    __asm__ volatile("stmxcsr %0; fnstcw %1; fnstsw %2" : "=m"(mxcsr), "=m"(control), "=m"(status));
    return (fp_registers){{mxcsr, control, status & 0xFF}};
}

static void write_fp(fp_registers to) {
    const uint32_t mxcsr = (uint32_t)to.words[0];
    const uint16_t control = (uint16_t)to.words[1];
    __asm__ volatile("fninit");
    if (to.words[2] == X87_DIVIDE_BY_ZERO) __asm__ volatile("fldz; fld1; fdiv %st(1), %st; fstp %st(0); fstp %st(0)");
    __asm__ volatile("fldcw %0; ldmxcsr %1" : : "m"(control), "m"(mxcsr));
}

#elif defined(__aarch64__)

const fp_state FP_STATES[] = {
    {"default", {{0, 0, 0}}},
    {"flags raised", {{0, 0x9F, 0}}},
    {"every exception unmasked", {{0x9F00, 0, 0}}},
    {"flush to zero", {{0x1000000, 0, 0}}},
    {"round up", {{0x400000, 0, 0}}},
    {"round down", {{0x800000, 0, 0}}},
    {"round toward zero", {{0xC00000, 0, 0}}},
    {"everything, with default NaNs", {{0x3409F00, 0x5, 0}}},
};

fp_registers read_fp(void) {
    uint64_t control, status;
    __asm__ volatile("mrs %0, fpcr; mrs %1, fpsr" : "=r"(control), "=r"(status));
    return (fp_registers){{control, status, 0}};
}

static void write_fp(fp_registers to) {
    __asm__ volatile("msr fpcr, %0; msr fpsr, %1" : : "r"(to.words[0]), "r"(to.words[1]));
}

#else
#error "These tests set the floating-point state of x86-64 and aarch64 only."
#endif

const size_t FP_STATE_COUNT = COUNT(FP_STATES);
const fp_state *host_fp = FP_STATES;

fp_registers enter_host_fp(void) {
    write_fp(host_fp->registers);
    return read_fp();
}

void leave_host_fp(fp_registers entered, const char *function) {
    const fp_registers now = read_fp();
    write_fp(FP_STATES[0].registers);
    if (memcmp(&now, &entered, sizeof now) != 0) fail(function, 0, "the floating-point state is as it was");
}
