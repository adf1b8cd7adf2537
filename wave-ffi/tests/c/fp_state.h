// Floating-point states that a host might be in. Through wrappers.h, every call that a test makes to the
// library is made in `host_fp`, and must leave it as it was. The test's own arithmetic is in the default.
#ifndef FP_STATE_H
#define FP_STATE_H

#include <stddef.h>
#include <stdint.h>

// On x86: MXCSR, the x87 control word and the x87 flags. On aarch64: FPCR, FPSR and 0.
typedef struct { uint64_t words[3]; } fp_registers;
typedef struct { const char *name; fp_registers registers; } fp_state;

// The first is the default. The last has every mode set and every exception unmasked.
extern const fp_state FP_STATES[];
extern const size_t FP_STATE_COUNT;
extern const fp_state *host_fp;

fp_registers read_fp(void);
// Returns the registers as they then are, since a processor may lack some bits.
fp_registers enter_host_fp(void);
void leave_host_fp(fp_registers entered, const char *function);

#endif
