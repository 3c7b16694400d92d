#include <iostream>
#include <string>
using namespace std;

string gear[4];

void spin(int n, int dir) {
    if (dir == 1) gear[n] = gear[n].substr(7) + gear[n].substr(0, 7);
    else gear[n] = gear[n].substr(1) + gear[n][0];
}

void go(int n, int dir) {
    if (n > 0 && gear[n][6] != gear[n - 1][2]) spin(n - 1, -dir);
    if (n < 3 && gear[n][2] != gear[n + 1][6]) spin(n + 1, -dir);
    spin(n, dir);
}

int main() {
    for (int i = 0; i < 4; i++) cin >> gear[i];
    int k;
    cin >> k;
    while (k--) {
        int n, dir;
        cin >> n >> dir;
        go(n - 1, dir);
    }
    int score = 0;
    for (int i = 0; i < 4; i++) {
        if (gear[i][0] == '1') score += 1 << i;
    }
    cout << score << '\n';
}
