import java.io.*;
import java.util.*;

public class Main {
    public static void main(String[] args) throws IOException {
        BufferedReader br = new BufferedReader(new InputStreamReader(System.in));
        int n = Integer.parseInt(br.readLine().trim());
        StringTokenizer st = new StringTokenizer(br.readLine());
        Deque<int[]> q = new ArrayDeque<>();
        for (int i = 1; i <= n; i++) {
            q.add(new int[] {i, Integer.parseInt(st.nextToken())});
        }
        StringBuilder sb = new StringBuilder();
        while (true) {
            int[] cur = q.pollFirst();
            sb.append(cur[0]).append(' ');
            if (q.isEmpty()) break;
            int move = cur[1];
            if (move > 0) {
                for (int i = 1; i < move; i++) q.addLast(q.pollFirst());
            } else {
                for (int i = 0; i < -move; i++) q.addFirst(q.pollLast());
            }
        }
        System.out.println(sb);
    }
}
