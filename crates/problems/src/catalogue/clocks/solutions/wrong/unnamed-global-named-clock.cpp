#include <bits/stdc++.h>

const char *moves[9] = {"ABDE", "ABC", "BCEF", "ADG", "BDEFH", "CFI", "DEGH", "GHI", "EFHI"};
int clock[9], cnt[9];

bool dfs(int m) {
    if (m == 9) {
        for (int i = 0; i < 9; i++) {
            if (clock[i] != 0) return false;
        }
        return true;
    }
    for (cnt[m] = 0; cnt[m] < 4; cnt[m]++) {
        if (dfs(m + 1)) return true;
        for (const char *p = moves[m]; *p; p++) clock[*p - 'A'] = (clock[*p - 'A'] + 1) % 4;
    }
    return false;
}

int main() {
    for (int i = 0; i < 9; i++) scanf("%d", &clock[i]);
    dfs(0);
    for (int m = 0; m < 9; m++) {
        for (int j = 0; j < cnt[m]; j++) printf("%d ", m + 1);
    }
    puts("");
}
