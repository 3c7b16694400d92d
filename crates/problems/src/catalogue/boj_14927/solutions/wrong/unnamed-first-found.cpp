#include <algorithm>
#include <iostream>
using namespace std;

int main() {
    int n, board[18] = {};
    cin >> n;
    for (int i = 0; i < n; i++) {
        for (int j = 0, x; j < n; j++) {
            cin >> x;
            board[i] |= x << j;
        }
    }
    int best = 1000;
    for (int first = 0; first < 1 << n; first++) {
        int above = 0, press = first, count = 0;
        for (int i = 0; i < n; i++) {
            count += __builtin_popcount(press);
            int lit = (board[i] ^ above ^ press ^ press << 1 ^ press >> 1) & ((1 << n) - 1);
            above = press;
            press = lit;
        }
        if (press == 0) {
            best = count;
            break;
        }
    }
    cout << (best == 1000 ? -1 : best) << endl;
}
