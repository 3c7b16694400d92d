import java.io.*;
import java.util.*;

public class Main {
    public static void main(String[] args) throws IOException {
        BufferedReader reader = new BufferedReader(new InputStreamReader(System.in));
        int n = Integer.parseInt(reader.readLine());
        StringTokenizer notes = new StringTokenizer(reader.readLine());
        Deque<int[]> ring = new ArrayDeque<>();
        for (int i = 1; i <= n; i++) ring.add(new int[] {i, Integer.parseInt(notes.nextToken())});
        StringBuilder order = new StringBuilder();
        while (true) {
            int[] popped = ring.pollFirst();
            order.append(popped[0]).append(' ');
            if (ring.isEmpty()) break;
            for (int i = 1; i < popped[1]; i++) ring.addLast(ring.pollFirst());
            for (int i = 0; i > popped[1]; i--) ring.addFirst(ring.pollLast());
        }
        System.out.println(order);
    }
}
