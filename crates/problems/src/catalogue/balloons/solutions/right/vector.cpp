#include <iostream>
#include <vector>
using namespace std;

int main() {
    int n;
    cin >> n;
    vector<pair<int, int>> v;
    for (int i = 1; i <= n; i++) {
        int paper;
        cin >> paper;
        v.push_back({i, paper});
    }
    int idx = 0;
    while (true) {
        int move = v[idx].second;
        cout << v[idx].first << ' ';
        v.erase(v.begin() + idx);
        if (v.empty()) break;
        int size = v.size();
        if (move > 0) move--;
        idx = ((idx + move) % size + size) % size;
    }
}
