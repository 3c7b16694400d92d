#include <iostream>
#include <string>
using namespace std;

string gear[4];
int top[4];

char tooth(int i, int j) { return gear[i][(top[i] + j + 800) % 8]; }

int main() {
    int k;
    cin >> gear[0] >> gear[1] >> gear[2] >> gear[3] >> k;
    for (int t = 0; t < k; t++) {
        int n, dir;
        cin >> n >> dir;
        int l = n - 1, r = n - 1;
        while (l > 0 && tooth(l - 1, 2) != tooth(l, 6)) l--;
        while (r < 3 && tooth(r, 2) != tooth(r + 1, 6)) r++;
        for (int i = l; i <= r; i++) {
            int step = (i + n) % 2 == 1 ? -dir : dir;
            top[i] = top[i] + step;
        }
    }
    int score = 0;
    for (int i = 3; i >= 0; i--) score = score * 2 + (tooth(i, 0) - '0');
    cout << score;
}
