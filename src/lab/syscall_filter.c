#include "lab/syscall_filter.h"

#include <errno.h>
#include <link.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

extern const ElfW(Ehdr) __ehdr_start; // NOLINT(bugprone-reserved-identifier): defined by the linker

/* linux/audit.h composes each AUDIT_ARCH_* constant in this way. */
static uint32_t get_audit_architecture(void) {
    return __ehdr_start.e_machine | (sizeof(void *) == 8 ? __AUDIT_ARCH_64BIT : 0) |
           (G_BYTE_ORDER == G_LITTLE_ENDIAN ? __AUDIT_ARCH_LE : 0);
}

#define LOAD(field) BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, field))
#define DENY BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM)
#define DENY_SYSCALL(name) BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_##name, 0, 1), DENY

int create_syscall_filter(GError **error) {
    constexpr uint32_t x32_syscall_bit = 0x40000000;
    const struct sock_filter program[] = {
        /* Another ABI has other system call numbers. */
        LOAD(arch),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, get_audit_architecture(), 1, 0),
        DENY,
        LOAD(nr),
        BPF_JUMP(BPF_JMP | BPF_JGE | BPF_K, x32_syscall_bit, 0, 1),
        DENY,
#ifdef SYS_symlink
        DENY_SYSCALL(symlink),
#endif
        DENY_SYSCALL(symlinkat),
        DENY_SYSCALL(io_uring_setup), /* io_uring has its own operation for symbolic links */
        DENY_SYSCALL(add_key),
        DENY_SYSCALL(keyctl),
        DENY_SYSCALL(request_key),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    int descriptor = memfd_create("syscall-filter", MFD_CLOEXEC);
    if (descriptor >= 0 && write(descriptor, program, sizeof program) == sizeof program)
        return descriptor;
    fail(error, "the system call filter cannot be created: %s", g_strerror(errno));
    if (descriptor >= 0)
        close(descriptor);
    return -1;
}
