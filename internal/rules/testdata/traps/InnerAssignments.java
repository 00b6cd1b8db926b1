public class InnerAssignments {
    static int position;
    static String trace = "";

    static int next() {
        trace += position;
        return ++position;
    }

    static String kind(long n) { return "long"; }

    static String kind(char c) { return "char"; }

    static void order(int[] data, int i, boolean skip) {
        int j = 0;
        data[i++] = i;
        data[j] = (j = 2);
        data[position++] = next();
        trace += i + (i = 5);
        trace += next() + (position = 1);
        if (!skip && (j = next()) > 0) {
            trace += "taken";
        }
        if (skip) trace += kind(j++);
        char c = 'a';
        long wide;
        trace += kind(c++);
        trace += kind(wide = c);
        while ((j = next()) < 4) {
            trace += j;
        }
        trace += "" + i + j + c + wide + data[0] + data[2];
    }

    static int thrown(int[] data) {
        int i = 0;
        try {
            data[i++] = 1;
        } catch (ArrayIndexOutOfBoundsException e) {
            return i;
        }
        return -i;
    }

    static int returned(int[] data, int i) {
        int value = data[i++];
        return value;
    }

    public static void main(String[] args) {
        order(new int[9], 0, true);
        order(new int[9], 1, false);
        System.out.println(trace + thrown(new int[1]) + returned(new int[] {4}, 0));
        if (args.length > 0) {
            System.out.println(thrown(new int[0]));
        }
    }
}
