// The part of testlib's interface that validators use, written from its documentation.
//
// Given an input, a validator built with this checks it as strictly as with testlib. Given wishes,
// it writes an input: each read first puts the nearest allowed value at the end of the text, and
// then reads that as usual.

#pragma once

// Validators count on the headers that testlib includes.
#include <algorithm>
#include <cctype>
#include <charconv>
#include <climits>
#include <cmath>
#include <cstdarg>
#include <fstream>
#include <functional>
#include <iostream>
#include <iterator>
#include <limits>
#include <map>
#include <set>
#include <sstream>

#include "turnwise_pattern.h"
#include "turnwise_trace.h"

constexpr char LF = '\n', CR = '\r', TAB = '\t', SPACE = ' ';
constexpr int EOFC = 255;
enum TResult { _ok, _wa, _pe, _fail };

template <class C>
bool isEof(C c) {
    return c == EOFC;
}
template <class C>
bool isEoln(C c) {
    return c == LF || c == CR;
}
template <class C>
bool isBlanks(C c) {
    return isEoln(c) || c == SPACE || c == TAB;
}

template <class... Reason>
void turnwise_check(int line, const char *condition, bool holds, const Reason &...) {
    turnwise::tally(line, holds, condition);
}

template <class... Reason>
[[noreturn]] void turnwise_quit(int line, const char *words, TResult result, const Reason &...) {
    if (result == _ok) std::exit(0);
    turnwise::fail(line, words);
}

#define ensuref(...) turnwise_check(__LINE__, #__VA_ARGS__, __VA_ARGS__)
#define ensure(...) turnwise_check(__LINE__, #__VA_ARGS__, __VA_ARGS__)
#define quitf(...) turnwise_quit(__LINE__, #__VA_ARGS__, __VA_ARGS__)
#define quitif(condition, ...) turnwise_check(__LINE__, #condition, !(condition))

namespace turnwise {

// The line that a read was called from.
struct At {
    int line;
    explicit At(int line) : line(line) {}
};

using Name = const std::string &;

}  // namespace turnwise

#define TURNWISE_AT turnwise::At at = turnwise::At(__builtin_LINE())

struct InStream {
    using Name = turnwise::Name;
    using Number = turnwise::Number;
    using At = turnwise::At;
    using Text = std::string;

    int readInt(int low = INT_MIN, int high = INT_MAX, Name name = "", TURNWISE_AT) {
        return integer(low, high, name, at);
    }
    int readInteger(int low = INT_MIN, int high = INT_MAX, Name name = "", TURNWISE_AT) {
        return integer(low, high, name, at);
    }
    Number readLong(Number low = LLONG_MIN, Number high = LLONG_MAX, Name name = "", TURNWISE_AT) {
        return integer(low, high, name, at);
    }

    // A range that goes past 2^63 is traced as a signed number, and whether to lift it to the top.
    unsigned long long readUnsignedLong(unsigned long long low = 0,
                                        unsigned long long high = ULLONG_MAX, Name name = "",
                                        TURNWISE_AT) {
        using Unsigned = unsigned long long;
        Unsigned lift = high > LLONG_MAX ? std::min<Unsigned>(high - LLONG_MAX, 1ULL << 63) : 0;
        bool is_high = low > LLONG_MAX;
        int id = begin(turnwise::INTEGER, name, at);
        trace.nodes[id].low = low - is_high * lift, trace.nodes[id].high = high - lift;
        int rest = lift == 0 ? 0 : begin_rest(is_high, 1, at);
        if (is_at_the_pen()) {
            Unsigned value = granted(trace.nodes[id]);
            trace.text += std::to_string(value + (rest ? granted(trace.nodes[rest]) * lift : 0));
        }
        Unsigned value = parse<Unsigned>(at);
        if (rest) turnwise::record(rest, value > LLONG_MAX);
        keep(id, value - (value > LLONG_MAX) * lift, low <= value && value <= high, at);
        return value;
    }

    double readReal(double low = -1e300, double high = 1e300, Name name = "", TURNWISE_AT) {
        return real(low, high, 0, -1, name, at);
    }
    double readDouble(double low = -1e300, double high = 1e300, Name name = "", TURNWISE_AT) {
        return real(low, high, 0, -1, name, at);
    }
    double readStrictReal(double low, double high, int fewest, int most, Name name = "",
                          TURNWISE_AT) {
        return real(low, high, fewest, most, name, at);
    }
    double readStrictDouble(double low, double high, int fewest, int most, Name name = "",
                            TURNWISE_AT) {
        return real(low, high, fewest, most, name, at);
    }

    Text readToken(const Text &form = "[^]+", Name name = "", TURNWISE_AT) {
        return word(form, false, name, at);
    }
    Text readToken(const pattern &form, Name name = "", TURNWISE_AT) {
        return word(form.src(), false, name, at);
    }
    Text readWord(const Text &form = "[^]+", Name name = "", TURNWISE_AT) {
        return word(form, false, name, at);
    }
    Text readWord(const pattern &form, Name name = "", TURNWISE_AT) {
        return word(form.src(), false, name, at);
    }
    Text readLine(const Text &form = "[^]*", Name name = "", TURNWISE_AT) {
        return word(form, true, name, at);
    }
    Text readLine(const pattern &form, Name name = "", TURNWISE_AT) {
        return word(form.src(), true, name, at);
    }
    Text readString(const Text &form = "[^]*", Name name = "", TURNWISE_AT) {
        return word(form, true, name, at);
    }
    Text readString(const pattern &form, Name name = "", TURNWISE_AT) {
        return word(form.src(), true, name, at);
    }

    auto readInts(int size, int low, int high, Name name = "", int = 1, TURNWISE_AT) {
        return many<int>(size, true, at, [&] { return integer(low, high, name, at); });
    }
    auto readIntegers(int size, int low, int high, Name name = "", int = 1, TURNWISE_AT) {
        return readInts(size, low, high, name, 1, at);
    }
    auto readInts(int size, int = 1, TURNWISE_AT) {
        return readInts(size, INT_MIN, INT_MAX, "", 1, at);
    }
    auto readLongs(int size, Number low, Number high, Name name = "", int = 1, TURNWISE_AT) {
        return many<Number>(size, true, at, [&] { return integer(low, high, name, at); });
    }
    auto readLongs(int size, int = 1, TURNWISE_AT) {
        return readLongs(size, LLONG_MIN, LLONG_MAX, "", 1, at);
    }
    auto readReals(int size, double low, double high, Name name = "", int = 1, TURNWISE_AT) {
        return many<double>(size, true, at, [&] { return real(low, high, 0, -1, name, at); });
    }
    auto readDoubles(int size, double low, double high, Name name = "", int = 1, TURNWISE_AT) {
        return readReals(size, low, high, name, 1, at);
    }
    auto readStrictReals(int size, double low, double high, int fewest, int most, Name name = "",
                         int = 1, TURNWISE_AT) {
        return many<double>(size, true, at,
                            [&] { return real(low, high, fewest, most, name, at); });
    }
    auto readStrictDoubles(int size, double low, double high, int fewest, int most, Name name = "",
                           int = 1, TURNWISE_AT) {
        return readStrictReals(size, low, high, fewest, most, name, 1, at);
    }
    auto readTokens(int size, const Text &form = "[^]+", Name name = "", int = 1, TURNWISE_AT) {
        return many<Text>(size, true, at, [&] { return word(form, false, name, at); });
    }
    auto readWords(int size, const Text &form = "[^]+", Name name = "", int = 1, TURNWISE_AT) {
        return readTokens(size, form, name, 1, at);
    }
    auto readLines(int size, const Text &form = "[^]*", Name name = "", int = 1, TURNWISE_AT) {
        return many<Text>(size, false, at, [&] { return word(form, true, name, at); });
    }
    auto readStrings(int size, const Text &form = "[^]*", Name name = "", int = 1, TURNWISE_AT) {
        return readLines(size, form, name, 1, at);
    }

    char readChar(TURNWISE_AT) {
        if (place < digits_end) return trace.text[place++];
        // A separator that a look-ahead has settled is no value.
        if (foreseen_at == place && only_letter != 0)
            return readChar(is_at_the_pen() ? only_letter : curChar(), at);
        int id = begin(turnwise::WORD, "", at);
        turnwise::Node &node = trace.nodes[id];
        const pattern &form = describe(node, foreseen_at == place ? foreseen : "[^]", true);
        if (is_at_the_pen()) {
            trace.flags |= turnwise::LOOKED_AHEAD;
            trace.text += form.nearest((wished_word(node) + "a").substr(0, 1), true);
        }
        if (place == trace.text.size()) return static_cast<char>(EOFC);
        trace.start = place, trace.end = place + 1;
        return node.letters += trace.text[place], keep(id, 1, true, at), trace.text[place++];
    }
    char nextChar(TURNWISE_AT) { return readChar(at); }
    void skipChar(TURNWISE_AT) { readChar(at); }
    void unreadChar(char) { place -= place > 0; }

    char readChar(char expected, TURNWISE_AT) {
        if (is_at_the_pen()) trace.text += expected;
        if (!eat(expected))
            fail_here(at, expected == LF      ? "the line must end"
                          : expected == SPACE ? "a space must come"
                                              : "another character must come");
        return expected;
    }
    char readSpace(TURNWISE_AT) { return readChar(SPACE, at); }
    void readEoln(TURNWISE_AT) { readChar(LF, at); }

    void readEof(TURNWISE_AT) {
        if (place < trace.text.size()) fail_here(at, "the input must end");
        trace.flags |= turnwise::ENDED;
    }

    char curChar() {
        if (!is_at_the_pen())
            return place < trace.text.size() ? trace.text[place] : static_cast<char>(EOFC);
        bool has_more = turnwise::goes_on(trace.loop);
        return is_after_token() ? (has_more ? SPACE : LF)
                                : (has_more ? '0' : static_cast<char>(EOFC));
    }

    // turnwise writes this for a `curChar()`, with the characters on which its loop goes on and ends.
    char turnwise_peek(const char *more, const char *end) {
        const char *next = more;
        if (!is_at_the_pen() && !std::strchr(more, curChar())) next = end;
        if (is_at_the_pen() && std::strcmp(more, end) != 0 && !turnwise::goes_on(trace.loop))
            next = end;
        foresee(next);
        return is_at_the_pen() ? (trace.flags |= turnwise::LOOKED_AHEAD, next[0]) : curChar();
    }

    // Traces the digits that a loop is about to take as one number. The first may be taken already.
    void turnwise_digits(const char *ends, TURNWISE_AT) {
        auto is_digit = [&](size_t index) {
            return index < trace.text.size() && std::isdigit(trace.text[index] & 255);
        };
        size_t taken = place > 0 && is_digit(place - 1);
        int id = begin(turnwise::INTEGER, "", at);
        trace.nodes[id].low = 0, trace.nodes[id].high = LLONG_MAX;
        if (is_at_the_pen()) trace.text += std::to_string(granted(trace.nodes[id])).substr(taken);
        for (digits_end = place; is_digit(digits_end);) digits_end++;
        trace.start = place - taken, trace.end = digits_end;
        keep(id, std::strtoll(trace.text.c_str() + trace.start, nullptr, 10), true, at);
        foresee(ends), foreseen_at = digits_end;
    }

    bool eof() {
        turnwise::Loop *loop = trace.loop;
        while (loop && loop->outer) loop = loop->outer;
        return is_at_the_pen() ? !turnwise::goes_on(loop) : place == trace.text.size();
    }

    bool eoln() {
        if (is_at_the_pen() && !turnwise::goes_on(trace.loop)) trace.text += LF;
        return eat(LF);
    }

    bool seekEof() { return skipBlanks(), eof(); }

    bool seekEoln() {
        while (eat(SPACE) || eat(TAB)) {
        }
        if (eoln()) return true;
        if (is_at_the_pen() && is_after_token()) readSpace();
        return false;
    }

    void skipBlanks() {
        if (is_at_the_pen() && is_after_token())
            trace.flags |= turnwise::LOOKED_AHEAD, trace.text += LF;
        while (place < trace.text.size() && isBlanks(trace.text[place])) place++;
    }

    void setTestCase(int) {}
    template <class... Reason>
    void turnwise_check(int line, const char *condition, bool holds, const Reason &...) {
        ::turnwise_check(line, condition, holds);
    }
    template <class... Reason>
    void turnwise_quit(int line, const char *words, TResult result, const Reason &...) {
        ::turnwise_quit(line, words, result);
    }

private:
    turnwise::Trace &trace = turnwise::trace;
    size_t place = 0, digits_end = 0;
    // The pattern of the character at one place, as a look-ahead has promised it.
    size_t foreseen_at = SIZE_MAX;
    Text foreseen;
    char only_letter = 0;
    // The latest pattern of each node.
    pattern *forms[turnwise::MOST_NODES + 1] = {};

    // Whether what comes next is still to be written.
    bool is_at_the_pen() const {
        return (trace.asked & turnwise::WRITES) && place == trace.text.size();
    }
    bool is_after_token() const { return place > 0 && !isBlanks(trace.text[place - 1]); }
    bool eat(char expected) {
        return place < trace.text.size() && trace.text[place] == expected && ++place;
    }

    void foresee(const char *letters) {
        foreseen_at = place, foreseen = "[", only_letter = letters[1] == 0 ? letters[0] : 0;
        for (; *letters != 0; letters++) foreseen += {'\\', *letters};
        foreseen += ']';
    }

    [[noreturn]] void fail_here(At at, const char *condition) {
        trace.start = place, trace.end = std::min(place + 1, trace.text.size());
        turnwise::fail(at.line, condition);
    }

    int begin(int kind, Name name, At at) {
        int id = turnwise::find_node(trace.loop, at.line, kind);
        turnwise::Node &node = trace.nodes[id];
        if (node.count == 0) node.name = name;
        if (node.count == 1 && node.name != name) node.flags |= turnwise::NAME_VARIES;
        // A place that is met for the first time has no wishes. Small values keep the run short.
        if (id >= trace.known) node.fallback = 2 + (id + node.count) % 3;
        return turnwise::spend(1), id;
    }

    // The part of a number that its own node has no room for.
    int begin_rest(Number low, Number high, At at) {
        int id = turnwise::find_node(trace.loop, at.line, turnwise::REST);
        return trace.nodes[id].low = low, trace.nodes[id].high = high, id;
    }

    void keep(int id, Number value, bool is_allowed, At at) {
        turnwise::record(id, value);
        if (!is_allowed) turnwise::tally(at.line, false, "the value must be in its range");
    }

    Number granted(turnwise::Node &node) {
        Number wish =
            turnwise::has_wish(node) ? turnwise::number_at(node.wished_values) : node.fallback;
        if (turnwise::has_wish(node)) turnwise::drop_wish(node);
        return std::max(node.low, std::min(wish, node.high));
    }

    Text wished_word(turnwise::Node &node) {
        if (!turnwise::has_wish(node)) return node.fallback_word;
        Text wish(node.wished_letters, turnwise::number_at(node.wished_values));
        return turnwise::drop_wish(node), wish;
    }

    std::string_view token(bool is_line) {
        size_t start = place;
        while (place < trace.text.size() &&
               !(is_line ? isEoln(trace.text[place]) : isBlanks(trace.text[place])))
            place++;
        trace.start = start, trace.end = place;
        return std::string_view(trace.text).substr(start, place - start);
    }

    // With no plus sign and no leading zero, and never "-0".
    template <class Integer>
    Integer parse(At at) {
        std::string_view digits = token(false);
        Integer value = 0;
        auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
        bool is_whole = error == std::errc() && end == digits.data() + digits.size();
        if (!is_whole || (digits.size() > 1 && digits[digits[0] == '-'] == '0'))
            turnwise::fail(at.line, "a whole number must come");
        return value;
    }

    Number integer(Number low, Number high, Name name, At at) {
        int id = begin(turnwise::INTEGER, name, at);
        // testlib cannot read the least 64-bit number in every version.
        trace.nodes[id].low = std::max(low, -LLONG_MAX), trace.nodes[id].high = high;
        char digits[24];
        if (is_at_the_pen())
            trace.text.append(
                digits, std::to_chars(digits, digits + 24, granted(trace.nodes[id])).ptr - digits);
        Number value = parse<Number>(at);
        return keep(id, value, low <= value && value <= high, at), value;
    }

    // It is traced in hundredths, or in the decimals that it must have, so that round values are
    // common. Finer decimals are its rest. With `most` of -1, any notation will do.
    double real(double low, double high, int fewest, int most, Name name, At at) {
        int id = begin(turnwise::REAL, name, at), wanted = most < 0 ? 6 : most;
        turnwise::Node &node = trace.nodes[id];
        int places = node.places = std::min({wanted, std::max(fewest, 2), 6});
        double scale = std::pow(10.0, places), reach = std::max({-low, high, 1.0}) * scale;
        // A double holds 15 digits.
        Number fine = 1;
        for (; places < wanted && reach * fine <= 1e14; places++) fine *= 10;
        if (places != most) node.flags |= turnwise::NARROWED;
        auto units = [](long double value) { return Number(std::clamp(value, -1e18L, 1e18L)); };
        node.low = units(std::ceil(low * scale - 1e-7)),
        node.high = units(std::floor(high * scale + 1e-7));
        int rest = fine == 1 ? 0 : begin_rest(0, fine - 1, at);
        if (rest) trace.nodes[rest].places = places;
        if (is_at_the_pen()) {
            Number value = granted(node) * fine, unit = std::llround(scale) * fine;
            Number finer = rest ? granted(trace.nodes[rest]) : 0;
            if (double(value + finer) / unit <= high) value += finer;
            Text fraction = std::to_string(unit + std::abs(value) % unit).substr(1);
            while (!fraction.empty() && fraction.back() == '0') fraction.pop_back();
            fraction.resize(std::max<size_t>(fraction.size(), fewest), '0');
            trace.text += (value < 0 ? "-" : "") + std::to_string(std::abs(value) / unit) +
                          (fraction.empty() ? "" : ".") + fraction;
        }
        static const pattern plain("[0-9.eE+-]+"),
            strict("-?(0|[1-9][0-9]*|0.[0-9]+|[1-9][0-9]*.[0-9]+)");
        Text text(token(false));
        char *end;
        double value = std::strtod(text.c_str(), &end);
        int decimals = text.find('.') == Text::npos ? 0 : text.size() - text.find('.') - 1;
        bool is_strict = strict.matches(text) && fewest <= decimals && decimals <= most &&
                         !(value == 0 && text[0] == '-');
        if (*end != 0 || !plain.matches(text) || !(most < 0 || is_strict))
            turnwise::fail(at.line, "a real number must come");
        Number whole = units(std::round(std::strtold(text.c_str(), nullptr) * scale * fine));
        Number finer = (whole % fine + fine) % fine;
        if (rest) turnwise::record(rest, finer);
        return keep(id, (whole - finer) / fine, low <= value && value <= high, at), value;
    }

    const pattern &describe(turnwise::Node &node, const Text &source, bool has_spaces) {
        pattern *&form = forms[&node - trace.nodes];
        if (form && form->src() == source) return *form;
        delete form;
        form = new pattern(source);
        bool is_choice = true,
             is_one_piece = form->alternatives.size() == 1 && form->alternatives[0].size() == 1;
        node.low = pattern::OPEN, node.high = 0, node.alphabet = node.choices = "";
        for (const pattern::Sequence &sequence : form->alternatives) {
            Number least = 0, most = 0;
            for (const pattern::Piece &piece : sequence) {
                Text letters = pattern::letters(piece, has_spaces);
                least += piece.least, most += piece.most, node.alphabet += letters;
                is_choice = is_choice && letters.size() == 1 && piece.least == 1 && piece.most == 1;
                node.choices += letters;
            }
            node.low = std::min(node.low, std::max<Number>(least, !has_spaces));
            node.high = std::max(node.high, std::min(most, pattern::OPEN));
            node.choices += LF;
        }
        if (!is_choice) node.choices.clear();
        node.flags |= (is_choice || is_one_piece ? turnwise::IS_PLAIN : 0) |
                      (has_spaces ? turnwise::HAS_SPACES : 0);
        return *form;
    }

    Text word(const Text &source, bool is_line, Name name, At at) {
        int id = begin(turnwise::WORD, name, at);
        turnwise::Node &node = trace.nodes[id];
        const pattern &form = describe(node, source, is_line);
        turnwise::spend(node.low / 64);
        if (is_at_the_pen())
            trace.text += form.nearest(wished_word(node), is_line) + (is_line ? "\n" : "");
        Text text(token(is_line));
        if (!is_line && text.empty()) turnwise::fail(at.line, "a token must come");
        node.letters += text;
        keep(id, text.size(), form.matches(text), at);
        if (is_line) readEoln(at);
        return text;
    }

    template <class Value, class Read>
    std::vector<Value> many(int size, bool has_spaces, At at, Read read) {
        if (size < 0) turnwise::fail(at.line, "a count must not be negative");
        std::vector<Value> values;
        turnwise::Loop loop(at.line);
        for (int index = 0; index < size; index++) {
            turnwise::Round round{loop};
            if (index > 0 && has_spaces) readSpace(at);
            values.push_back(read());
        }
        return values;
    }
};

inline InStream inf;

inline struct Validator {
    std::string testset() const { return ""; }
    std::string group() const { return ""; }
} validator;

inline void registerValidation(int = 0, char ** = nullptr) { turnwise::start(); }
inline void setTestCase(int) {}
inline void unsetTestCase() {}
inline void addFeature(const std::string &) {}
inline void feature(const std::string &) {}

inline std::string format(const char *form, ...) {
    char text[4096];
    va_list values;
    va_start(values, form);
    std::vsnprintf(text, sizeof text, form, values);
    va_end(values);
    return text;
}

template <class T>
std::string vtos(const T &value) {
    std::ostringstream text;
    text << value;
    return text.str();
}

template <class T>
std::string toString(const T &value) {
    return vtos(value);
}

inline std::string trim(const std::string &text) {
    size_t first = text.find_first_not_of(" \t\r\n");
    return first == std::string::npos
               ? ""
               : text.substr(first, text.find_last_not_of(" \t\r\n") - first + 1);
}

// With an empty piece between two separators.
inline std::vector<std::string> split(const std::string &text, const std::string &separators) {
    std::vector<std::string> pieces(1);
    for (char letter : text)
        separators.find(letter) == std::string::npos ? pieces.back().push_back(letter)
                                                     : pieces.push_back("");
    return pieces;
}

inline std::vector<std::string> split(const std::string &text, char separator) {
    return split(text, std::string(1, separator));
}

template <class Separators>
std::vector<std::string> tokenize(const std::string &text, const Separators &separators) {
    std::vector<std::string> pieces = split(text, separators);
    pieces.erase(std::remove(pieces.begin(), pieces.end(), ""), pieces.end());
    return pieces;
}
