#include <cstdio>

const int LEAVES = 1 << 18;
int tree[2 * LEAVES];

// Removes the person with `rank` people before them.
int take(int rank) {
    int node = 1;
    while (node < LEAVES) {
        node *= 2;
        if (tree[node] <= rank) rank -= tree[node++];
        tree[node]--;
    }
    return node - LEAVES + 1;
}

int main() {
    int n, k;
    scanf("%d %d", &n, &k);
    for (int i = 0; i < n; i++) tree[LEAVES + i] = 1;
    for (int i = LEAVES - 1; i > 0; i--) tree[i] = tree[2 * i] + tree[2 * i + 1];
    printf("<");
    for (int left = n, at = 0; left > 0; left--) {
        at = (at + k - 1) % left;
        printf(left > 1 ? "%d, " : "%d>\n", take(at));
    }
}
