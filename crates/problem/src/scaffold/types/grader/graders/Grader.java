import java.util.Scanner;

public class Grader {
    public static void main(String[] arguments) {
        Scanner in = new Scanner(System.in);
        int[] a = new int[in.nextInt()];
        for (int i = 0; i < a.length; i++) a[i] = in.nextInt();
        System.out.println(Solution.sum(a));
    }
}
