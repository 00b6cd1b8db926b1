import java.util.concurrent.Callable;

class UselessParentheses {
    int values(int a, int b, double x, String s, Object o, boolean p) {
        int sum = (a) - (b);
        sum = ((a + b)) * 2;
        sum = a-(-b);
        sum = a + (b + sum);
        x = x + (x + 1);
        sum = a * (b / 2);
        s = s + (a + b) + (s + a);
        o = (Integer) (-a);
        o = (String) (s.trim());
        p = (o)instanceof String && (p && (a > b));
        sum = (new int[3])[0] + (s).length();
        Callable<Integer> call = () -> (s());
        call = () -> (1 + 2);
        sum = ( // the larger
            Math.max(a, b) /* of both */
        );
        switch (a) {
            case ( 1 ): return((a)+b);
            default: return(sum);
        }
    }

    int s() { return 0; }
}
