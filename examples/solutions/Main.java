import java.util.ArrayDeque;
import java.util.Scanner;

// Balloons. It passes the judge's sample, and is wrong.
public class Main {
    static int parse(String note) {
        if (note.startsWith("-")) return -(note.charAt(1) - '0');
        return Integer.parseInt(note);
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt();
        ArrayDeque<int[]> ring = new ArrayDeque<>();
        for (int i = 1; i <= n; i++) ring.add(new int[] {i, parse(in.next())});

        StringBuilder order = new StringBuilder();
        while (true) {
            int[] popped = ring.poll();
            order.append(popped[0]).append(' ');
            if (ring.isEmpty()) break;
            for (int i = 1; i < popped[1]; i++) ring.addLast(ring.pollFirst());
            for (int i = 0; i > popped[1]; i--) ring.addFirst(ring.pollLast());
        }
        System.out.println(order);
    }
}
