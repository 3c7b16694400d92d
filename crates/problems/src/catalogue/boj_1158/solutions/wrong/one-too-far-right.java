import java.io.*;
import java.util.*;

public class Main {
    public static void main(String[] args) throws IOException {
        BufferedReader br = new BufferedReader(new InputStreamReader(System.in));
        StringTokenizer st = new StringTokenizer(br.readLine());
        int n = Integer.parseInt(st.nextToken()), k = Integer.parseInt(st.nextToken());
        List<Integer> people = new ArrayList<>();
        for (int i = 1; i <= n; i++) people.add(i);
        StringJoiner out = new StringJoiner(", ", "<", ">");
        int idx = -1;
        while (!people.isEmpty()) {
            idx = (idx + k) % people.size();
            out.add(String.valueOf(people.remove(idx)));
        }
        System.out.println(out);
    }
}
