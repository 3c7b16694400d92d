// Linked into C and C++ solutions on Linux, and dormant unless TURNWISE_HOST is set. Then it stops
// the program before the first of its own constructors, and forks it once for each request. A fork
// goes on as if it had just been started, at a quarter of the cost. The protocol is described in
// src/warm.rs.
//
// It makes its own system calls, since a solution may have globals named `read` or `connect`.

#include <netinet/in.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

static void quit_unless(int is_well) {
    if (!is_well) syscall(SYS_exit_group, 1L);
}

static long connect_to_checker(void) {
    static char greeting[100];
    static struct sockaddr_in address;
    long length = syscall(SYS_read, 0L, greeting, sizeof greeting - 1);
    quit_unless(length > 0);
    greeting[length] = '\n';
    char *space;
    address.sin_family = AF_INET;
    address.sin_port = htons((uint16_t)strtol(greeting, &space, 10));
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    long channel = syscall(SYS_socket, (long)AF_INET, (long)SOCK_STREAM, 0L);
    quit_unless(syscall(SYS_connect, channel, &address, sizeof address) == 0);
    syscall(SYS_write, channel, space + 1, greeting + length - space);
    return channel;
}

__attribute__((constructor(101))) static void serve(void) {
    if (!getenv("TURNWISE_HOST")) return;
    static char text[50];
    static struct rusage usage;
    long channel = connect_to_checker();
    for (;;) {
        quit_unless(syscall(SYS_read, channel, text, 1L) == 1);
        long child = syscall(SYS_clone, (long)SIGCHLD, 0L, 0L, 0L, 0L);
        if (child == 0) break;
        int status;
        quit_unless(child > 0 && syscall(SYS_wait4, child, &status, 0L, &usage) == child);
        status = WIFSIGNALED(status) ? -WTERMSIG(status) : WEXITSTATUS(status);
        long length = snprintf(text, sizeof text, "%d %lld\n", status, usage.ru_maxrss * 1024LL);
        syscall(SYS_write, channel, text, length);
    }
    syscall(SYS_close, channel);
}
