#include <cstdio>
#include <cstdlib>
#include <deque>
using namespace std;

int paper[1001];

int main() {
    int n;
    scanf("%d", &n);
    deque<int> dq;
    for (int i = 1; i <= n; i++) {
        scanf("%d", &paper[i]);
        dq.push_back(i);
    }
    while (!dq.empty()) {
        int cur = dq.front();
        dq.pop_front();
        printf("%d ", cur);
        for (int i = 0; i < abs(paper[cur]) - 1 && !dq.empty(); i++) {
            if (paper[cur] > 0) {
                dq.push_back(dq.front());
                dq.pop_front();
            } else {
                dq.push_front(dq.back());
                dq.pop_back();
            }
        }
    }
}
