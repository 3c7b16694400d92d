// Reads the arguments of a function in C or C++, and writes its result. src/build/harness/mod.rs has
// the rules. It is compiled apart, since these headers declare names that a solution may use for itself.

#include <fcntl.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "turnwise_call.h"

typedef struct turnwise_type Type;

// An array that grows.
typedef struct {
    char *bytes;
    size_t used, room;
} Buffer;

// A node in the order of levels, and the place of the one that links to it.
typedef struct {
    char *node;
    long parent;
} Visit;

int turnwise_changed;

static FILE *result_file;
static Buffer input, output;
static char *at;
// From a call's header.
static long are_nodes, surveys;
static char *expected;
// The nodes of the call's first list or tree, and whether an argument has named one of them.
static Buffer first_nodes;
static int has_named_node;
static long methods_called, keeps_result;

// What the function prints goes to the error output, even from the constructors of its globals.
__attribute__((constructor(103))) static void turn_output(void) {
#ifdef _WIN32
    result_file = fdopen(_dup(1), "w");
#else
    // Not `dup`, which a solution may have as a global.
    result_file = fdopen(fcntl(1, F_DUPFD, 0), "w");
#endif
    // A buffer would be made at the first write, when the heap may be damaged.
    setvbuf(result_file, NULL, _IONBF, 0);
    dup2(2, 1);
}

static char *extend(Buffer *buffer, size_t size) {
    if (buffer->used + size > buffer->room) {
        buffer->room = 2 * (buffer->used + size);
        buffer->bytes = (char *)realloc(buffer->bytes, buffer->room);
    }
    buffer->used += size;
    return buffer->bytes + buffer->used - size;
}

// With spare room, a sanitizer would not see a read past the end.
static void *fitted(Buffer *buffer) {
    void *exact = malloc(buffer->used);
    if (buffer->used) memcpy(exact, buffer->bytes, buffer->used);
    free(buffer->bytes);
    return exact;
}

static void flush(void) {
    if (output.used) fwrite(output.bytes, 1, output.used, result_file);
    output.used = 0;
}

// A survey's results so far tell which call has crashed.
static void flush_and_die(int number) {
    flush();
    signal(number, SIG_DFL);
    raise(number);
}

#ifdef __cplusplus
extern "C"
#endif
void __asan_on_error(void) {
    if (surveys) flush();
}

static void prepare_survey(void) {
    const int fatal[] = {SIGSEGV, SIGILL, SIGABRT, SIGFPE,
#ifdef SIGTRAP
                         SIGTRAP, SIGBUS
#endif
    };
    for (size_t index = 0; index < sizeof fatal / sizeof *fatal; index++) signal(fatal[index], flush_and_die);
}

static char peek(void) {
    while (*at == ',' || *at == '\n' || *at == '}') at++;
    return *at;
}

static long long read_integer(void) {
    int is_negative = peek() == '-';
    unsigned long long number = 0;
    for (at += is_negative; *at >= '0' && *at <= '9'; at++) number = 10 * number + (unsigned)(*at - '0');
    return (long long)(is_negative ? 0 - number : number);
}

// Every system that this runs on has the low bytes of a number first.
static long long integer_at(const void *place, int size, int is_signed) {
    unsigned long long bits = 0;
    int spare = 64 - 8 * size;
    memcpy(&bits, place, (size_t)size);
    return is_signed ? (long long)(bits << spare) >> spare : (long long)bits;
}

static char *read_text(void) {
    static const char escapes[] = "\"\\bfnrt";
    Buffer text = {NULL, 0, 0};
    peek();
    for (at++; *at != '"'; at++) {
        char letter = *at;
        if (letter == '\\' && *++at == 'u') {
            char digits[] = {at[3], at[4], 0};
            letter = (char)strtol(digits, NULL, 16);
            at += 4;
        } else if (letter == '\\') {
            letter = "\"\\\b\f\n\r\t"[strchr(escapes, *at) - escapes];
        }
        *extend(&text, 1) = letter;
    }
    at++;
    *extend(&text, 1) = 0;
    return (char *)fitted(&text);
}

static char **link_of(char *node, const Type *type, long which) { return (char **)(node + type->links_at[which]); }

static char *named_node(const Type *type) {
    long long value = read_integer();
    char **nodes = (char **)first_nodes.bytes;
    has_named_node = 1;
    for (size_t place = 0; place < first_nodes.used / sizeof *nodes; place++) {
        if (integer_at(nodes[place] + type->value_at, type->size, 1) == value) return nodes[place];
    }
    return NULL;
}

static char *read_nodes(const Type *type) {
    Buffer nodes = {NULL, 0, 0};
    char *first = NULL;
    at = strchr(at, ':') + 1;
    if (*at != '[') return named_node(type);
    turnwise_open();
    for (long link = -1; turnwise_has_item(); link++) {
        if (*at == 'n') {
            at += strlen("null");
            continue;
        }
        char *node = (char *)(type->make ? type->make() : calloc(1, (size_t)type->node_size));
        long long value = read_integer();
        memcpy(node + type->value_at, &value, (size_t)type->size);
        for (int which = 0; which < type->link_count; which++) *link_of(node, type, which) = NULL;
        *(link < 0 ? &first : link_of(((char **)nodes.bytes)[link / type->link_count], type, link % type->link_count)) = node;
        *(char **)extend(&nodes, sizeof node) = node;
    }
    if (first_nodes.bytes) free(nodes.bytes);
    else first_nodes = nodes;
    return first;
}

void turnwise_open(void) {
    peek();
    at++;
}

int turnwise_has_item(void) {
    int is_over = peek() == ']';
    at += is_over;
    return !is_over;
}

void turnwise_read_one(void *place, const Type *type) {
    if (type->kind == 'n') {
        *(char **)place = read_nodes(type);
    } else if (type->kind == 's') {
        *(char **)place = read_text();
    } else if (type->kind == 'c') {
        char *text = read_text();
        *(char *)place = *text;
        free(text);
    } else if (type->kind == 'b') {
        *(char *)place = peek() == 't';
        at += strlen(*at == 't' ? "true" : "false");
    } else if (type->kind == 'r') {
        peek();
        double real = strtod(at, &at);
        if (type->size == sizeof(float)) *(float *)place = (float)real;
        else if (type->size == sizeof(double)) *(double *)place = real;
        else *(long double *)place = real;
    } else {
        long long number = read_integer();
        memcpy(place, &number, (size_t)type->size);
    }
}

static size_t item_size(const Type *type, int depth) {
    return depth > 1 || type->kind == 's' || type->kind == 'n' ? sizeof(void *) : (size_t)type->size;
}

void turnwise_read_array(void *place, const Type *type, int depth, int *length, int **rows) {
    Buffer items = {NULL, 0, 0}, lengths = {NULL, 0, 0};
    for (turnwise_open(), *length = 0; turnwise_has_item(); ++*length) {
        char *item = extend(&items, item_size(type, depth));
        if (depth == 1) turnwise_read_one(item, type);
        else turnwise_read_array(item, type, 1, (int *)extend(&lengths, sizeof(int)), NULL);
    }
    *(void **)place = fitted(&items);
    if (depth > 1) *rows = (int *)fitted(&lengths);
}

void turnwise_put(const char *text) {
    for (; *text; text++) *extend(&output, 1) = *text;
}

static void write_integer(long long number, int is_signed) {
    char text[24], *start = text + sizeof text;
    int is_negative = is_signed && number < 0;
    unsigned long long rest = is_negative ? 0 - (unsigned long long)number : (unsigned long long)number;
    *--start = 0;
    do *--start = (char)('0' + rest % 10);
    while (rest /= 10);
    if (is_negative) *--start = '-';
    turnwise_put(start);
}

// With the fewest digits that give the same number back.
static void write_real(double real, int is_float) {
    char text[40];
    for (int digits = 6; digits <= 17; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, real);
        if ((is_float ? (double)strtof(text, NULL) : strtod(text, NULL)) == real) break;
    }
    turnwise_put(text);
    turnwise_put(strpbrk(text, ".en") ? "" : ".0");
}

void turnwise_write_text(const char *text, long length) {
    turnwise_put("\"");
    for (long index = 0; index < length; index++) {
        unsigned char letter = (unsigned char)text[index];
        char escaped[8] = {'\\', (char)letter, 0};
        if (letter < ' ') snprintf(escaped, sizeof escaped, "\\u%04x", letter);
        turnwise_put(escaped + (letter >= ' ' && letter != '"' && letter != '\\'));
    }
    turnwise_put("\"");
}

static char **slot_of(char **table, size_t slots, char *node) {
    size_t slot = (size_t)((uint64_t)(uintptr_t)node * 0x9E3779B97F4A7C15u >> 32) % slots;
    while (table[slot] && table[slot] != node) slot = (slot + 1) % slots;
    return table + slot;
}

// Whether the last of these nodes is its own ancestor. A node that is only shared is not.
static int closes_cycle(const Visit *visits, long last, char ***table, size_t *slots) {
    if (2 * (size_t)last >= *slots) {
        free(*table);
        *slots = 8 * (size_t)last + 64;
        *table = (char **)calloc(*slots, sizeof **table);
        for (long place = 0; place < last; place++) *slot_of(*table, *slots, visits[place].node) = visits[place].node;
    }
    char *node = visits[last].node, **slot = slot_of(*table, *slots, node);
    for (long place = *slot ? visits[last].parent : -1; place >= 0; place = visits[place].parent) {
        if (visits[place].node == node) return 1;
    }
    *slot = node;
    return 0;
}

static void write_nodes(char *first, const Type *type) {
    Buffer visits = {NULL, 0, 0};
    char **table = NULL;
    size_t slots = 0, end;
    turnwise_put("[");
    end = output.used;
    for (long link = -1, count = 0; link < count * type->link_count; link++) {
        Visit visit = {first, -1};
        if (link >= 0) {
            visit.parent = link / type->link_count;
            visit.node = *link_of(((Visit *)visits.bytes)[visit.parent].node, type, link % type->link_count);
        }
        turnwise_put(link < 0 ? "" : ",");
        if (!visit.node) {
            turnwise_put("null");
            continue;
        }
        *(Visit *)extend(&visits, sizeof visit) = visit;
        int is_cycle = closes_cycle((Visit *)visits.bytes, count++, &table, &slots);
        if (is_cycle) turnwise_put("cycle");
        else write_integer(integer_at(visit.node + type->value_at, type->size, 1), 1);
        end = output.used;
        if (is_cycle) break;
    }
    output.used = end;
    turnwise_put("]");
    free(visits.bytes);
    free(table);
}

void turnwise_write_one(const void *place, const Type *type) {
    char *pointer = type->kind == 's' || type->kind == 'n' ? *(char *const *)place : (char *)place;
    if (!pointer) {
        turnwise_put(type->kind == 'n' && are_nodes && !has_named_node ? "[]" : "null");
    } else if (type->kind == 'n' && has_named_node) {
        write_integer(integer_at(pointer + type->value_at, type->size, 1), 1);
    } else if (type->kind == 'n') {
        write_nodes(pointer, type);
    } else if (type->kind == 's' || type->kind == 'c') {
        turnwise_write_text(pointer, type->kind == 's' ? (long)strlen(pointer) : 1);
    } else if (type->kind == 'b') {
        turnwise_put(*pointer ? "true" : "false");
    } else if (type->kind != 'r') {
        write_integer(integer_at(place, type->size, type->kind == 'i'), type->kind == 'i');
    } else if (type->size == sizeof(float)) {
        write_real(*(const float *)place, 1);
    } else {
        write_real(type->size == sizeof(double) ? *(const double *)place : (double)*(const long double *)place, 0);
    }
}

void turnwise_write_array(const void *items, const Type *type, int depth, int length, const int *rows) {
    turnwise_put("[");
    for (int index = 0; index < length; index++) {
        const char *item = (const char *)items + (size_t)index * item_size(type, depth);
        turnwise_put(index ? "," : "");
        if (depth == 1) turnwise_write_one(item, type);
        else turnwise_write_array(*(void *const *)item, type, 1, rows[index], NULL);
    }
    turnwise_put("]");
}

void turnwise_expected_lengths(int *length, int **rows) {
    const Type type = {'i', sizeof(int), 0, 0, 0, {0, 0}, NULL};
    char *rest = at;
    at = expected;
    turnwise_read_array(rows, &type, 1, length, NULL);
    at = rest;
}

int turnwise_begin(void) {
    if (!at) {
        enum { BLOCK = 1 << 16 };
        for (size_t count = BLOCK; count == BLOCK; input.used -= BLOCK - count) {
            count = fread(extend(&input, BLOCK), 1, BLOCK, stdin);
        }
        *extend(&input, 1) = 0;
        at = input.bytes;
    }
    if (!peek()) return 0;
    turnwise_open();
    turnwise_changed = (int)read_integer();
    are_nodes = (long)read_integer();
    surveys = (long)read_integer();
    if (surveys) prepare_survey();
    unsigned seed = (unsigned)read_integer();
    if (seed) srand(seed);
    expected = at;
    at = strchr(at, '\n');
    free(first_nodes.bytes);
    memset(&first_nodes, 0, sizeof first_nodes);
    has_named_node = methods_called = 0;
    return 1;
}

int turnwise_next_method(void) {
    if (methods_called++) {
        turnwise_has_item();
    } else {
        // The names of the methods are for the harnesses that are not compiled with the source.
        peek();
        at = strchr(at, '\n');
        turnwise_open();
        turnwise_put("[null");
    }
    if (!turnwise_has_item()) {
        turnwise_put("]");
        return -1;
    }
    turnwise_put(",");
    turnwise_open();
    int method = (int)read_integer();
    keeps_result = (long)read_integer();
    return method;
}

int turnwise_keeps_result(void) {
    if (!keeps_result) turnwise_put("null");
    return (int)keeps_result;
}

void turnwise_end(void) {
    turnwise_put("\n");
    flush();
}
