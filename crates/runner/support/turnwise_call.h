// What the `main` of a function in C or C++ is made of. src/build/harness/mod.rs has the rules.
// It comes before the solution, whose macros would change it.

#pragma once

#ifdef __cplusplus
extern "C" {
#endif

// How a single value lies in memory.
struct turnwise_type {
    // An integer (i), one with no sign (u), a real number (r), a boolean (b), a character (c), a
    // pointer to a string (s), or a pointer to a node (n).
    char kind;
    // Of the value, or of a node's `val`.
    int size;
    // The rest is for a node. A list's has one link, and a tree's two.
    int link_count;
    long node_size, value_at, links_at[2];
    // Without it, a node is zeroed memory.
    void *(*make)(void);
};

// The place of the argument that is the result, or -1.
extern int turnwise_changed;

// Starts the next call of the function. Gives 0 if there is none.
int turnwise_begin(void);
void turnwise_end(void);
// Gives which of a class's methods to call next, or -1.
int turnwise_next_method(void);
// Whether the result of that method counts. If not, it has been written as null.
int turnwise_keeps_result(void);

void turnwise_open(void);
// Whether the open list has another item. If not, it is closed.
int turnwise_has_item(void);
void turnwise_read_one(void *place, const struct turnwise_type *type);
// In C. `rows` gets the length of each row.
void turnwise_read_array(void *place, const struct turnwise_type *type, int depth, int *length, int **rows);

void turnwise_put(const char *text);
void turnwise_write_text(const char *text, long length);
void turnwise_write_one(const void *place, const struct turnwise_type *type);
void turnwise_write_array(const void *items, const struct turnwise_type *type, int depth, int length, const int *rows);
// For an array that comes with no length. It is taken to be as long as the right answer.
void turnwise_expected_lengths(int *length, int **rows);

#ifdef __cplusplus
}

#include <cstdlib>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

namespace turnwise {

template <class Value> turnwise_type type_of(Value *) {
    char number = !std::is_integral<Value>::value ? 'r' : std::is_signed<Value>::value ? 'i' : 'u';
    char kind = std::is_same<Value, bool>::value ? 'b' : std::is_same<Value, char>::value ? 'c' : number;
    return {kind, int(sizeof(Value)), 0, 0, 0, {0, 0}, nullptr};
}

template <class Node> Node *make(std::true_type) { return new Node(0); }
template <class Node> Node *make(std::false_type) { return new Node(); }
template <class Node> void *make_node() { return make<Node>(std::is_constructible<Node, int>()); }

template <class Node> long offset(Node *node, void *field) { return (char *)field - (char *)node; }

template <class Node> auto linked(Node *node, turnwise_type &type, int) -> decltype(void(node->left)) {
    type.link_count = 2;
    type.links_at[0] = offset(node, &node->left);
    type.links_at[1] = offset(node, &node->right);
}

template <class Node> void linked(Node *node, turnwise_type &type, long) {
    type.link_count = 1;
    type.links_at[0] = offset(node, &node->next);
}

template <class Node> turnwise_type type_of(Node **) {
    static Node *node = (Node *)make_node<Node>();
    turnwise_type type = {'n', int(sizeof node->val), 0, 0, offset(node, &node->val), {0, 0}, make_node<Node>};
    linked(node, type, 0);
    return type;
}

template <class Node> turnwise_type type_of(const Node **) { return type_of((Node **)nullptr); }

template <class Value> void turnwise_read(Value &value) {
    static const turnwise_type type = type_of(&value);
    turnwise_read_one(&value, &type);
}

inline void turnwise_read(std::string &text) {
    const turnwise_type type = {'s', 0, 0, 0, 0, {0, 0}, nullptr};
    char *letters;
    turnwise_read_one(&letters, &type);
    text = letters;
    std::free(letters);
}

template <class Item> void turnwise_read(std::vector<Item> &items) {
    for (turnwise_open(); turnwise_has_item();) {
        Item item = Item();
        turnwise_read(item);
        items.push_back(std::move(item));
    }
    // With spare room, a sanitizer would not see a read past the end.
    items.shrink_to_fit();
}

template <class Item> void turnwise_write(const std::vector<Item> &items);
template <class First, class Second> void turnwise_write(const std::pair<First, Second> &pair);
template <class... Items> void turnwise_write(const std::tuple<Items...> &items);

template <class Value> void turnwise_write(const Value &value) {
    static const turnwise_type type = type_of((Value *)nullptr);
    turnwise_write_one(&value, &type);
}

inline void turnwise_write(const std::string &text) { turnwise_write_text(text.data(), long(text.size())); }

template <class Item> void write_item(const Item &item, std::size_t index) {
    turnwise_put(index ? "," : "");
    turnwise_write(item);
}

template <class Item> void turnwise_write(const std::vector<Item> &items) {
    turnwise_put("[");
    for (std::size_t index = 0; index < items.size(); index++) write_item<Item>(items[index], index);
    turnwise_put("]");
}

// A generator returns a solution's arguments as a pair or a tuple.
template <class Tuple, std::size_t... Index> void write_tuple(const Tuple &items, std::index_sequence<Index...>) {
    int in_order[] = {(turnwise_put("["), 0), (write_item(std::get<Index>(items), Index), 0)...};
    (void)in_order;
    turnwise_put("]");
}

template <class First, class Second> void turnwise_write(const std::pair<First, Second> &pair) {
    write_tuple(pair, std::make_index_sequence<2>());
}

template <class... Items> void turnwise_write(const std::tuple<Items...> &items) {
    write_tuple(items, std::index_sequence_for<Items...>());
}

}  // namespace turnwise
#endif
