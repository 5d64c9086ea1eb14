#include "support/process/child.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
    size_t tag, length;
} ChannelHeader;

static pid_t fail_to_start(int cause, GError **error) {
    fail(error, "a worker cannot be started: %s; try a smaller --jobs", g_strerror(cause));
    return 0;
}

pid_t child_start(void (*child_main)(int channel, void *context), void *context, int *channel,
                  GError **error) {
    int sockets[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) != 0)
        return fail_to_start(errno, error);
    fflush(nullptr);
    pid_t parent = getpid(), child = fork();
    if (child == 0) {
        /* The parent may have exited before PR_SET_PDEATHSIG took effect. */
        if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != parent)
            _exit(EXIT_FAILURE);
        child_main(sockets[1], context);
        _exit(EXIT_SUCCESS);
    }
    int cause = errno;
    close(sockets[1]);
    if (child < 0) {
        close(sockets[0]);
        return fail_to_start(cause, error);
    }
    *channel = sockets[0];
    return child;
}

int child_reap(pid_t child, int channel) {
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    close(channel);
    return status;
}

bool channel_send(int channel, size_t tag, const GByteArray *message) {
    /* The header and the body are sent in one write, so that the reader wakes once. */
    g_autoptr(GByteArray) buffer = g_byte_array_sized_new(sizeof(ChannelHeader) + message->len);
    g_byte_array_append(buffer, (const guint8 *)&(ChannelHeader){tag, message->len}, sizeof(ChannelHeader));
    g_byte_array_append(buffer, message->data, message->len);
    for (size_t done = 0; done < buffer->len;) {
        ssize_t count = send(channel, buffer->data + done, buffer->len - done, MSG_NOSIGNAL);
        if (count < 0 && errno != EINTR)
            return false;
        done += MAX(count, 0);
    }
    return true;
}

static bool read_fully(int file, void *bytes, size_t length) {
    for (size_t done = 0; done < length;) {
        ssize_t count = read(file, (char *)bytes + done, length - done);
        if (count == 0 || (count < 0 && errno != EINTR))
            return false;
        done += MAX(count, 0);
    }
    return true;
}

GByteArray *channel_receive(int channel, size_t *tag) {
    ChannelHeader header;
    if (!read_fully(channel, &header, sizeof header))
        return nullptr;
    *tag = header.tag;
    g_autoptr(GByteArray) message = g_byte_array_set_size(g_byte_array_new(), header.length);
    return read_fully(channel, message->data, message->len) ? g_steal_pointer(&message) : nullptr;
}
