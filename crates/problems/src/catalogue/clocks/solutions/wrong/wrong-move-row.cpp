#include <cstdio>

const char *moves[9] = {"ABDE", "ABC", "BCEF", "ADG", "BDEFH", "CFI", "DEGH", "GH", "EFHI"};
int a[9], cnt[9];

bool dfs(int m) {
    if (m == 9) {
        for (int i = 0; i < 9; i++) {
            if (a[i] != 0) return false;
        }
        return true;
    }
    for (cnt[m] = 0; cnt[m] < 4; cnt[m]++) {
        if (dfs(m + 1)) return true;
        for (const char *p = moves[m]; *p; p++) a[*p - 'A'] = (a[*p - 'A'] + 1) % 4;
    }
    return false;
}

int main() {
    for (int i = 0; i < 9; i++) scanf("%d", &a[i]);
    dfs(0);
    for (int m = 0; m < 9; m++) {
        for (int j = 0; j < cnt[m]; j++) printf("%d ", m + 1);
    }
    puts("");
}
