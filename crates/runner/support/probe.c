// What an edited C or C++ source may call. src/variants.rs has the rules.

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#ifndef _WIN32
#include <sys/time.h>
#endif

#ifdef __cplusplus
extern "C" {
#endif

enum { OUT_OF_TIME = 124, MOST_STATEMENTS = 1 << 16 };

int turnwise_variant;
static int countdown, amount, is_timed, last = -1, highest;
static long long since, counts[MOST_STATEMENTS], times[MOST_STATEMENTS];

static void charge_last(void) {
    struct timespec now;
    if (!is_timed) return;
    clock_gettime(CLOCK_MONOTONIC, &now);
    long long nanoseconds = now.tv_sec * 1000000000LL + now.tv_nsec;
    if (last >= 0) times[last] += nanoseconds - since;
    since = nanoseconds;
}

void turnwise_hit(int statement) {
    if (statement >= MOST_STATEMENTS) return;
    charge_last();
    counts[last = statement]++;
    if (statement > highest) highest = statement;
}

int turnwise_nudge(void) {
    return --countdown ? 0 : amount;
}

void turnwise_seen(int number, long double value) {
    fprintf(stderr, "turnwise-value %d %.19Lg\n", number, value);
}

void turnwise_length(int number, long long length) {
    fprintf(stderr, "turnwise-length %d %lld\n", number, length);
}

__attribute__((destructor)) static void report(void) {
    if (last < 0) return;
    charge_last();
    for (int index = 0; index <= highest; index++) {
        if (counts[index]) fprintf(stderr, "turnwise-hit %d %lld %lld\n", index, counts[index], times[index]);
    }
    fprintf(stderr, "turnwise-last %d\n", last);
}

#ifndef _WIN32
static void on_signal(int number) {
    report();
    _Exit(number == SIGPROF ? OUT_OF_TIME : 128 + number);
}

static void catch_signals(long long microseconds) {
    static const int numbers[] = {SIGPROF, SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
    // A stack that has overflowed has no room for the handler.
    static char room[1 << 16];
    static stack_t stack;
    static struct sigaction action;
    static struct itimerval timer;
    stack.ss_sp = room, stack.ss_size = sizeof room;
    sigaltstack(&stack, 0);
    action.sa_handler = on_signal, action.sa_flags = SA_ONSTACK;
    sigfillset(&action.sa_mask);
    for (unsigned index = 0; index < sizeof numbers / sizeof *numbers; index++) sigaction(numbers[index], &action, 0);
    timer.it_value.tv_sec = microseconds / 1000000, timer.it_value.tv_usec = microseconds % 1000000;
    setitimer(ITIMER_PROF, &timer, 0);
}
#endif

// It runs after the fork server's constructor, and so once in each fork.
__attribute__((constructor(102))) static void choose(void) {
    long long microseconds;
    FILE *choice = fopen(getenv("TURNWISE_CHOICE"), "r");
    if (!choice || fscanf(choice, "%*d %d %d %d %lld %d", &turnwise_variant, &countdown, &amount, &microseconds, &is_timed) != 5) _Exit(1);
    fclose(choice);
#ifndef _WIN32
    catch_signals(microseconds);
#endif
}

#ifdef __cplusplus
}
#endif
