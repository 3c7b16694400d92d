// Speed baseline for cses-2163: a Fenwick tree finds and removes the k-th person in one descent.
// Build: g++ -O3 -march=native
#include <charconv>
#include <cstdio>
#include <vector>

int main() {
    int n, skip;
    if (scanf("%d %d", &n, &skip) != 2) return 1;

    int size = 1;
    while (size < n) size *= 2;
    std::vector<int> tree(size + 1);
    for (int i = 1; i <= size; i++) tree[i] = i & -i;

    std::vector<char> output(size_t(n) * 11 + 1);
    char *end = output.data();
    int rank = 0;
    for (int live = n; live > 0; live--) {
        rank = (rank + skip) % live;
        int index = 0, rest = rank;
        for (int step = size / 2; step; step /= 2) {
            int &count = tree[index + step];
            if (count <= rest) rest -= count, index += step;
            else count--;
        }
        end = std::to_chars(end, end + 10, index + 1).ptr;
        *end++ = live > 1 ? ' ' : '\n';
    }
    fwrite(output.data(), 1, end - output.data(), stdout);
}
