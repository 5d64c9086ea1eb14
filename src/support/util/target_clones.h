/* CLONED_FOR("avx2") before a function compiles it for those instruction sets too; the loader picks the best
 * that the processor has. */
#ifndef METAPHI_SUPPORT_UTIL_TARGET_CLONES_H
#define METAPHI_SUPPORT_UTIL_TARGET_CLONES_H

#ifdef __x86_64__
#define CLONED_FOR(...) __attribute__((target_clones(__VA_ARGS__, "default")))
#else
#define CLONED_FOR(...)
#endif

#endif
