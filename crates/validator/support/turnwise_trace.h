// What a validator's run is asked for, and what it records. The format is in src/wire.rs.

#pragma once

#include <csignal>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>
#include <vector>
#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

namespace turnwise {

using Number = long long;
enum Kind { LOOP, INTEGER, REAL, WORD, REST };
enum RequestFlag { WRITES = 1, SURVEYS = 2, GOES_ON = 4 };
enum ReplyFlag { LOOKED_AHEAD = 1, OVERRAN = 2, UNRECORDED = 4, ENDED = 8 };
enum NodeFlag { ENDS_BY_LOOKING = 1, IS_PLAIN = 2, HAS_SPACES = 4, NAME_VARIES = 8, NARROWED = 16 };
constexpr char MAGIC[] = "\x01turnwise\x01";
constexpr int MOST_NODES = 150, MOST_DEPTH = 5;

// A place in the source that reads a value, or a loop around such places.
struct Node {
    int parent = 0, line = 0, kind = LOOP, depth = 0, after = 0, flags = 0, places = 0;
    std::vector<int> children;
    // The round of its parent in which it last came. If it comes again there, that is another node.
    Number round = 0;
    Number low = 0, high = 0, count = 0, count_at_failure = 0, last_read = 0;
    std::string name, alphabet, choices, paths, values, letters;

    const char *wished_paths = nullptr, *wished_values = nullptr, *wished_letters = nullptr;
    Number wishes = 0, fallback = 0;
    std::string fallback_word;
};

struct Loop;

struct Trace {
    std::string request, text, condition, observations;
    const char *unread = nullptr;
    bool has_request = false;
    int asked = 0, flags = 0, known = 1, failed_line = 0, latest = 0;
    Node nodes[MOST_NODES + 1];
    int node_count = 1;
    // Each node's latest value, length or round.
    Number scope[MOST_NODES + 1] = {};
    uint32_t path[MOST_DEPTH + 1] = {};
    Loop *loop = nullptr;
    // How many rounds and checks have run, which measures the validator's own work.
    Number turns = 0;
    Number rounds = 1, reads = 0, most_reads = INT64_MAX, steps = INT64_MAX;
    Number checks = 0, checks_at_read = 0, at_failure[5] = {};
    // Where the latest token starts and ends, or the character that was not the expected one.
    Number start = 0, end = 0;
    // For each line, how often its check held and how often it failed.
    std::vector<Number> tallies;
};

// Never destroyed, since the reply is written at exit.
inline Trace &trace = *new Trace;

inline Number number_at(const char *bytes) {
    Number number;
    std::memcpy(&number, bytes, sizeof number);
    return number;
}

inline Number take_number() { return number_at((trace.unread += 8) - 8); }

inline const char *take_bytes(Number &length) {
    length = take_number();
    return (trace.unread += length) - length;
}

inline void put(std::string &bytes, Number number) {
    bytes.append(reinterpret_cast<char *>(&number), 8);
}
inline void send(Number number) { std::fwrite(&number, 8, 1, stdout); }
inline void send(const std::string &bytes) {
    send(bytes.size()), std::fwrite(bytes.data(), 1, bytes.size(), stdout);
}

// It allocates nothing, since it may run after a crash inside the allocator.
inline void reply() {
    std::fputs(MAGIC, stdout);
    send(trace.flags), send(trace.turns), send(trace.failed_line);
    for (Number number : trace.at_failure) send(number);
    send(trace.condition), send(8 * trace.tallies.size());
    for (Number tally : trace.tallies) send(tally);
    send(trace.observations), send(trace.text);
    send(trace.node_count);
    for (int id = 0; id < trace.node_count; id++) {
        const Node &node = trace.nodes[id];
        for (int number : {node.parent, node.line, node.kind, node.after, node.flags, node.places})
            send(number);
        for (Number number : {node.low, node.high, node.count_at_failure, node.last_read})
            send(number);
        for (const std::string *bytes :
             {&node.name, &node.alphabet, &node.choices, &node.paths, &node.values, &node.letters})
            send(*bytes);
    }
    std::fflush(stdout);
}

[[noreturn]] inline void refuse() {
    if (trace.has_request) reply();
    std::_Exit(3);
}

// Counts a check. A failure ends the run, unless it was asked to go on.
inline void tally(int line, bool holds, const char *condition) {
    if (trace.tallies.size() < 2u * line + 2) trace.tallies.resize(2 * line + 2);
    trace.tallies[2 * line + !holds]++;
    trace.checks += holds, trace.turns++;
    if (trace.failed_line != 0 && --trace.steps < 0) refuse();
    if (holds || trace.failed_line != 0) return;
    trace.failed_line = line, trace.condition = condition;
    trace.at_failure[0] = trace.reads, trace.at_failure[1] = trace.checks,
    trace.at_failure[2] = trace.checks - trace.checks_at_read;
    trace.at_failure[3] = trace.start, trace.at_failure[4] = trace.end;
    if (!trace.has_request) std::fprintf(stderr, "line %d of the validator: %s\n", line, condition);
    if (!(trace.asked & GOES_ON)) refuse();
}

[[noreturn]] inline void fail(int line, const char *condition) {
    tally(line, false, condition), refuse();
}

inline int add_node(int parent, int line, int kind) {
    Node &node = trace.nodes[trace.node_count];
    node.parent = parent, node.line = line, node.kind = kind;
    node.depth = parent == 0 ? 0 : trace.nodes[parent].depth + 1;
    trace.nodes[parent].children.push_back(trace.node_count);
    return trace.node_count++;
}

inline void read_request() {
    trace.unread = trace.request.data() + std::strlen(MAGIC);
    trace.asked = take_number(), trace.most_reads = take_number(), trace.known = take_number();
    // Past a failed check, a loop or a recursion may never end.
    if (trace.asked & GOES_ON) trace.steps = 300 * trace.most_reads;
    Number length;
    for (int id = 1; id < trace.known; id++) {
        int parent = take_number(), line = take_number(), kind = take_number();
        Node &node = trace.nodes[add_node(parent, line, kind)];
        node.fallback = take_number();
        const char *word = take_bytes(length);
        node.fallback_word.assign(word, length);
        node.wished_paths = take_bytes(length), node.wished_values = take_bytes(length);
        node.wishes = length / 8, node.wished_letters = take_bytes(length);
    }
    const char *text = take_bytes(length);
    trace.text.assign(text, length);
}

// Standard input is a request or, as for any validator, an input.
inline void start() {
#ifdef _WIN32
    _setmode(0, O_BINARY), _setmode(1, O_BINARY);
#endif
    static char block[1 << 16], output[1 << 16];
    std::setvbuf(stdout, output, _IOFBF, sizeof output);
    for (size_t count; (count = std::fread(block, 1, sizeof block, stdin)) > 0;)
        trace.request.append(block, count);
    trace.has_request = trace.request.rfind(MAGIC, 0) == 0;
    trace.has_request ? read_request() : trace.text.swap(trace.request);
    std::atexit([] {
        if (!(trace.flags & ENDED) || trace.failed_line != 0) refuse();
        if (trace.has_request) reply();
    });
    for (int signal : {SIGABRT, SIGSEGV, SIGFPE, SIGILL})
        std::signal(signal, [](int) { refuse(); });
#ifndef _WIN32
    // Past a failed check, a recursion may use up the stack.
    stack_t spare = {};
    spare.ss_sp = block, spare.ss_size = sizeof block;
    struct sigaction action = {};
    action.sa_handler = [](int) { refuse(); }, action.sa_flags = SA_ONSTACK;
    sigaltstack(&spare, nullptr), sigaction(SIGSEGV, &action, nullptr);
#endif
}

inline void observe(int id, Number previous) {
    Number count = trace.nodes[id].count;
    if (!(trace.asked & SURVEYS) || (count > 4 && (count & (count - 1)) != 0)) return;
    for (Number number : {Number(id), trace.nodes[id].low, trace.nodes[id].high, previous,
                          Number(trace.node_count)})
        put(trace.observations, number);
    for (int other = 0; other < trace.node_count; other++)
        put(trace.observations, trace.scope[other]);
}

inline void record(int id, Number value) {
    Node &node = trace.nodes[id];
    bool follows = node.depth > 0 && trace.path[node.depth - 1] > 0;
    node.count++;
    if (trace.failed_line == 0) node.count_at_failure = node.count, node.last_read = trace.reads;
    if (id == MOST_NODES || !trace.has_request) return;
    observe(id, follows ? trace.scope[id] : INT64_MIN);
    node.paths.append(reinterpret_cast<char *>(trace.path), 4 * node.depth);
    put(node.values, trace.scope[id] = value);
}

inline int find_node(Loop *parent, int line, int kind);

// Stands around a loop of the validator. A loop or a round that reads nothing leaves no trace.
struct Loop {
    int line, node = 0, latest = 0;
    Loop *outer = trace.loop;
    Number rounds = 0, round = 0;

    explicit Loop(int line) : line(line) { trace.loop = this; }

    ~Loop() {
        trace.loop = outer;
        if (node == 0) return;
        trace.nodes[node].low = trace.nodes[node].high = rounds;
        record(node, rounds);
    }

    int id() { return node != 0 ? node : node = find_node(outer, line, LOOP); }

    void open_round() {
        if (id() != MOST_NODES) trace.path[trace.nodes[node].depth] = trace.scope[node] = rounds;
        rounds++, round = ++trace.rounds, latest = 0;
    }
};

struct Round {
    Loop &loop;

    explicit Round(Loop &loop) : loop(loop) {
        trace.turns++;
        if (trace.failed_line != 0 && --trace.steps < 0) refuse();
    }

    ~Round() { loop.round = 0; }
};

// Past the limits of size and nesting, every node is the spare one, which records nothing.
inline int find_node(Loop *loop, int line, int kind) {
    if (loop && loop->round == 0) loop->open_round();
    int parent = loop ? loop->node : 0, found = 0, &latest = loop ? loop->latest : trace.latest;
    Number round = loop ? loop->round : 1;
    for (int child : trace.nodes[parent].children) {
        const Node &node = trace.nodes[child];
        if (found == 0 && node.line == line && node.kind == kind && node.round != round)
            found = child;
    }
    if (found == 0) {
        bool is_too_deep = parent != 0 && trace.nodes[parent].depth + (kind == LOOP) >= MOST_DEPTH;
        if (parent == MOST_NODES || trace.node_count == MOST_NODES || is_too_deep)
            return trace.flags |= UNRECORDED, MOST_NODES;
        trace.nodes[found = add_node(parent, line, kind)].after = latest;
    }
    trace.nodes[found].round = round;
    return latest = found;
}

inline void spend(Number reads) {
    trace.checks_at_read = trace.checks;
    if ((trace.reads += reads) <= trace.most_reads) return;
    trace.flags |= OVERRAN;
    fail(trace.loop ? trace.loop->line : 1, "");
}

// How the first `depth` rounds of a node's next wish compare with those of `path`.
inline int compare_wish(const Node &node, const uint32_t *path, int depth) {
    for (int axis = 0; axis < depth; axis++) {
        uint32_t round;
        std::memcpy(&round, node.wished_paths + 4 * axis, 4);
        if (round != path[axis]) return round < path[axis] ? -1 : 1;
    }
    return 0;
}

inline void drop_wish(Node &node) {
    if (node.kind == WORD) node.wished_letters += number_at(node.wished_values);
    node.wished_paths += 4 * node.depth, node.wished_values += 8, node.wishes--;
}

// Whether the node's next wish is for the rounds under way. Those for earlier ones are dropped.
inline bool has_wish(Node &node) {
    while (node.wishes > 0 && compare_wish(node, trace.path, node.depth) < 0) drop_wish(node);
    return node.wishes > 0 && compare_wish(node, trace.path, node.depth) == 0;
}

inline bool has_wishes_from(Node &node, const uint32_t *path, int depth) {
    for (int child : node.children) {
        if (has_wishes_from(trace.nodes[child], path, depth)) return true;
    }
    while (node.wishes > 0 && compare_wish(node, path, depth) < 0) drop_wish(node);
    return node.wishes > 0 && compare_wish(node, path, depth - 1) == 0;
}

// The answer to a look-ahead while writing: a loop goes on as long as something is wished of it.
inline bool goes_on(Loop *loop) {
    trace.flags |= LOOKED_AHEAD;
    if (!loop) return trace.text.empty() || has_wishes_from(trace.nodes[0], trace.path, 0);
    Node &node = trace.nodes[loop->id()];
    uint32_t path[MOST_DEPTH + 1];
    std::memcpy(path, trace.path, sizeof path);
    path[node.depth] = loop->rounds - (loop->round != 0);
    bool has_more =
        loop->node >= trace.known ? loop->rounds < 2 : has_wishes_from(node, path, node.depth + 1);
    node.flags |= has_more ? 0 : ENDS_BY_LOOKING;
    return has_more;
}

}  // namespace turnwise

// turnwise writes these in place of the validator's own `for`, `while`, `do` and `assert`.
#define TURNWISE_LOOP                                    \
    if (turnwise::Loop turnwise_loop{__LINE__}; false) { \
    } else
#define TURNWISE_ROUND                                          \
    if (turnwise::Round turnwise_round{turnwise_loop}; false) { \
    } else
#define TURNWISE_for(...) TURNWISE_LOOP for (__VA_ARGS__) TURNWISE_ROUND
#define TURNWISE_while(...) TURNWISE_LOOP while (__VA_ARGS__) TURNWISE_ROUND
#define TURNWISE_do TURNWISE_LOOP do TURNWISE_ROUND
// The same for a loop that takes a number digit by digit, up to one of these characters.
#define TURNWISE_DIGITS(ends)               \
    if (inf.turnwise_digits(ends); false) { \
    } else
#define TURNWISE_assert(...) turnwise::tally(__LINE__, static_cast<bool>(__VA_ARGS__), #__VA_ARGS__)
