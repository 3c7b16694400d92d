#include <iostream>
#include <string>
using namespace std;

string gear[4];

void spin(int n, int dir) {
    if (dir == -1) gear[n] = gear[n].substr(7) + gear[n].substr(0, 7);
    else gear[n] = gear[n].substr(1) + gear[n][0];
}

void go(int n, int dir, int from) {
    if (n > 0 && from != n - 1 && gear[n][6] != gear[n - 1][2]) go(n - 1, -dir, n);
    if (n < 3 && from != n + 1 && gear[n][2] != gear[n + 1][6]) go(n + 1, -dir, n);
    spin(n, dir);
}

int main() {
    for (int i = 0; i < 4; i++) cin >> gear[i];
    int k;
    cin >> k;
    while (k--) {
        int n, dir;
        cin >> n >> dir;
        go(n - 1, dir, -1);
    }
    int score = 0;
    for (int i = 0; i < 4; i++) {
        if (gear[i][0] == '1') score += 1 << i;
    }
    cout << score << '\n';
}
