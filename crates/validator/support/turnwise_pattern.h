// testlib's patterns: whether a text matches one, and the nearest text that does.

#pragma once

#include <algorithm>
#include <climits>
#include <cstdlib>
#include <string>
#include <vector>

class pattern {
public:
    // Some characters of one set, taken greedily.
    struct Piece {
        bool has[256] = {};
        long long least = 1, most = 1;
    };
    using Sequence = std::vector<Piece>;
    static constexpr long long OPEN = INT_MAX;

    std::vector<Sequence> alternatives;

    pattern(std::string text) : source(text) {
        // As testlib documents, a space counts only after a backslash, even between brackets.
        for (size_t at = 0; at < text.size(); at++) {
            bool is_escape = text[at] == '\\' && at + 1 < text.size();
            if (is_escape || text[at] != ' ')
                symbols.push_back((is_escape ? PLAIN : 0) +
                                  static_cast<unsigned char>(text[at + is_escape]));
            at += is_escape;
        }
        parse(0, symbols.size(), {});
    }

    const std::string &src() const { return source; }

    bool matches(const std::string &text) const {
        for (const Sequence &sequence : alternatives) {
            size_t at = 0;
            bool fits = true;
            for (const Piece &piece : sequence) {
                long long taken = run(piece, text, at);
                fits = fits && taken >= piece.least;
                at += taken;
            }
            if (fits && at == text.size()) return true;
        }
        return false;
    }

    // As long as the wish, if it can be, and with each of its letters that fits.
    std::string nearest(const std::string &wish, bool has_spaces) const {
        if (matches(wish) && (has_spaces || (!wish.empty() && wish.find(' ') == std::string::npos)))
            return wish;
        size_t hash = 0;
        for (unsigned char letter : wish) hash = hash * 31 + letter;
        // Those that can be as long as the wish come first.
        std::vector<const Sequence *> fitting, all;
        for (const Sequence &sequence : alternatives) {
            long long least = 0, most = 0, length = wish.size();
            for (const Piece &piece : sequence) least += piece.least, most += piece.most;
            if (least <= length && length <= most) fitting.push_back(&sequence);
            all.push_back(&sequence);
        }
        const Sequence &sequence =
            fitting.empty() ? *all[hash % all.size()] : *fitting[hash % fitting.size()];
        long long spare = std::max<long long>(wish.size(), !has_spaces), later = 0;
        for (const Piece &piece : sequence) spare -= piece.least, later += piece.most - piece.least;
        std::string text;
        for (const Piece &piece : sequence) {
            later -= piece.most - piece.least;
            long long extra = std::max(run(piece, wish, text.size()) - piece.least, spare - later);
            extra = std::max(0LL, std::min({extra, spare, piece.most - piece.least}));
            spare -= extra;
            std::string usable = letters(piece, has_spaces);
            for (long long left = usable.empty() ? 0 : piece.least + extra; left > 0; left--) {
                unsigned char wished = text.size() < wish.size() ? wish[text.size()] : 0;
                bool fits = piece.has[wished] && wished >= ' ' + !has_spaces;
                text += fits ? static_cast<char>(wished) : usable[wished % usable.size()];
            }
        }
        return text;
    }

    // The visible characters of a piece. One that has none, as in a Korean word, gives its own
    // bytes.
    static std::string letters(const Piece &piece, bool has_spaces) {
        std::string found;
        for (int letter = ' ' + !has_spaces; letter < 256 && (letter < 127 || found.empty());
             letter++) {
            if (piece.has[letter]) found += static_cast<char>(letter);
        }
        return found;
    }

private:
    // Added to a character that a backslash has made plain.
    static constexpr int PLAIN = 256;
    std::string source;
    std::vector<int> symbols;

    static long long run(const Piece &piece, const std::string &text, size_t start) {
        long long count = 0;
        while (count < piece.most && start + count < text.size() &&
               piece.has[static_cast<unsigned char>(text[start + count])])
            count++;
        return count;
    }

    // Parentheses group only where they enclose all that is left, as in testlib.
    void parse(size_t at, size_t end, Sequence before) {
        for (; at < end; before.push_back(piece(at, end))) {
            size_t first_close = end;
            for (size_t next = at, depth = 0; next < end; next++) {
                depth += (symbols[next] == '(') - (symbols[next] == ')');
                if (symbols[next] == ')' && depth == 0) first_close = std::min(first_close, next);
                if (symbols[next] == '|' && depth == 0)
                    return parse(at, next, before), parse(next + 1, end, before);
            }
            if (symbols[at] == '(' && first_close + 1 == end)
                return parse(at + 1, first_close, before);
        }
        alternatives.push_back(before);
    }

    Piece piece(size_t &at, size_t end) const {
        Piece piece;
        auto eat = [&](int symbol) { return at < end && symbols[at] == symbol && ++at; };
        auto number = [&] {
            long long value = 0;
            while (at < end && symbols[at] >= '0' && symbols[at] <= '9')
                value = std::min(OPEN, 10 * value + symbols[at++] - '0');
            return value;
        };
        if (eat('[')) {
            bool is_negated = eat('^');
            while (at < end && !eat(']')) {
                int first = symbols[at++] % PLAIN, last = first;
                if (at + 1 < end && symbols[at + 1] != ']' && eat('-'))
                    last = symbols[at++] % PLAIN;
                for (int letter = first; letter <= last; letter++) piece.has[letter] = true;
            }
            for (bool &has : piece.has) has ^= is_negated;
        } else {
            // testlib refuses any other parenthesis, so nothing may match it.
            piece.has[symbols[at] % PLAIN] = symbols[at] != '(' && symbols[at] != ')';
            at++;
        }
        if (eat('{')) {
            piece.least = piece.most = number();
            if (eat(',')) piece.most = std::max(piece.least, number());
            eat('}');
        } else if (eat('?')) {
            piece.least = 0;
        } else if (eat('*')) {
            piece.least = 0, piece.most = OPEN;
        } else if (eat('+')) {
            piece.most = OPEN;
        }
        return piece;
    }
};
