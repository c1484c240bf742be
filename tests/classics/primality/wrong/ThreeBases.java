// Uses the Miller-Rabin bases 2, 7 and 61, which are exact only for 32-bit numbers.
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.math.BigInteger;

public class ThreeBases {
    static final int[] BASES = {2, 7, 61};

    static boolean passes(long n, int base) {
        BigInteger modulus = BigInteger.valueOf(n);
        int twos = Long.numberOfTrailingZeros(n - 1);
        BigInteger x = BigInteger.valueOf(base).modPow(BigInteger.valueOf((n - 1) >> twos), modulus);
        if (x.longValue() == 1) return true;
        for (int i = 0; i < twos; i++) {
            if (x.longValue() == n - 1) return true;
            x = x.multiply(x).mod(modulus);
        }
        return false;
    }

    static boolean isPrime(long n) {
        if (n < 2) return false;
        for (int divisor = 2; divisor < 100; divisor++) {
            if (n % divisor == 0) return n == divisor;
        }
        for (int base : BASES) {
            if (!passes(n, base)) return false;
        }
        return true;
    }

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        StringBuilder out = new StringBuilder();
        for (int q = Integer.parseInt(in.readLine()); q > 0; q--) {
            out.append(isPrime(Long.parseLong(in.readLine())) ? "YES\n" : "NO\n");
        }
        System.out.print(out);
    }
}
