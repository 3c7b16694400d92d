import java.io.*;
import java.util.*;

public class Main {
    public static void main(String[] args) throws IOException {
        BufferedReader br = new BufferedReader(new InputStreamReader(System.in));
        int n = Integer.parseInt(br.readLine().trim());
        StringTokenizer st = new StringTokenizer(br.readLine());
        int[] paper = new int[n + 1];
        List<Integer> list = new ArrayList<>();
        for (int i = 1; i <= n; i++) {
            paper[i] = Integer.parseInt(st.nextToken());
            list.add(i);
        }
        StringBuilder sb = new StringBuilder();
        int idx = 0;
        while (true) {
            int now = list.remove(idx);
            sb.append(now + " ");
            if (list.size() == 0) break;
            if (paper[now] > 0) idx = (idx + paper[now] - 1) % list.size();
            else idx = Math.abs(idx + paper[now]) % list.size();
        }
        System.out.println(sb);
    }
}
