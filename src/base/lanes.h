/*
 * Vector lanes. A file named *_kernel.c is compiled once for each instruction set, and the widest
 * that the processor has is chosen at run time:
 *
 *     SL_KERNEL_DECLARE(void, sl_add, (double *sums, size_t count));   in a header
 *     void SL_KERNEL(sl_add)(double *sums, size_t count) { ... }       in the kernel file
 *     SL_KERNEL_FOR(sl_add, runtime->simd)(sums, count);               in the caller
 */
#pragma once

#include <stdint.h>

#include "base/error.h"

typedef enum { SL_SIMD_BASELINE, SL_SIMD_AVX2, SL_SIMD_AVX512 } sl_simd;

/* The widest that the processor has, or a narrower one that $SIGLOGIC_SIMD names. */
bool sl_simd_choose(sl_simd *simd, sl_error **error);

/* What SL_VECTOR_LANES is in the kernels of an instruction set. */
static inline size_t sl_simd_lanes(sl_simd simd)
{
    return simd == SL_SIMD_AVX512 ? 8 : simd == SL_SIMD_AVX2 ? 4 : 2;
}

/* Memory for vectors has this alignment; get it from g_aligned_alloc0(). */
enum { SL_VECTOR_ALIGNMENT = 64 };

#if defined(__AVX512F__)
#define SL_VECTOR_BYTES 64
#elif defined(__AVX2__)
#define SL_VECTOR_BYTES 32
#else
#define SL_VECTOR_BYTES 16
#endif

/* These types differ between instruction sets, so only kernel files may use them. */
typedef double sl_doubles __attribute__((vector_size(SL_VECTOR_BYTES), may_alias));
typedef uint64_t sl_words __attribute__((vector_size(SL_VECTOR_BYTES), may_alias));
enum { SL_VECTOR_LANES = SL_VECTOR_BYTES / sizeof(double) };

/* Lanes of `chosen` where the mask, a comparison's result, is all ones; else of `otherwise`. */
static inline sl_doubles sl_doubles_select(sl_words mask, sl_doubles chosen, sl_doubles otherwise)
{
    return (sl_doubles)((mask & (sl_words)chosen) | (~mask & (sl_words)otherwise));
}

/* A short loop whose count is a constant, so that the vectors it works on stay in registers. */
#define SL_FOR_UNROLLED(i, count) _Pragma("GCC unroll 16") for (size_t i = 0; (i) < (count); (i)++)

/* A function that is compiled anew for each call, so that constant arguments shape its code. */
#define SL_INLINED static inline __attribute__((always_inline))

#define SL_KERNEL(name) G_PASTE(name, SL_KERNEL_SUFFIX)

#if defined(__x86_64__)
#define SL_KERNEL_DECLARE(result, name, parameters)                                                \
    result name##_baseline parameters;                                                             \
    result name##_avx2 parameters;                                                                 \
    result name##_avx512 parameters
#define SL_KERNEL_FOR(name, simd)                                                                  \
    ((simd) == SL_SIMD_AVX512 ? name##_avx512                                                      \
     : (simd) == SL_SIMD_AVX2 ? name##_avx2                                                        \
                              : name##_baseline)
#else
#define SL_KERNEL_DECLARE(result, name, parameters) result name##_baseline parameters
#define SL_KERNEL_FOR(name, simd) ((void)(simd), name##_baseline)
#endif

/*
 * Values that decay towards 0 reach denormal range and slow a processor a hundredfold. This makes
 * the calling thread treat them as 0, until what it returns is given to sl_denormals_restore().
 */
unsigned sl_denormals_flush(void);
void sl_denormals_restore(unsigned saved);
