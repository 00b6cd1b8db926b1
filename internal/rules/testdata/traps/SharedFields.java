import java.io.ObjectStreamClass;
import java.io.Serializable;

public class SharedFields {
    public static String label = "a";
    public static int attempts = 0;
    public static boolean looping = true;
    private volatile int version;
    private int hits;
    private boolean done;
    private int[] scores;
    private byte[] buffer;

    public static class Stored implements Serializable {
        public static int limit = 1;
    }

    public void setScores(int... scores) {
        this.scores = scores;
    }

    public int[] scores() {
        return scores;
    }

    public void fillInto(byte[] target) {
        buffer = target;
    }

    public void fill() {
        java.util.Arrays.fill(buffer, (byte) 7);
    }

    public void finish() {
        done = true;
        hits = 0;
    }

    public void hit() {
        hits += 1 + version;
    }

    public String state() {
        return done + " " + hits;
    }

    static int loop() {
        while (looping) {
            if (label.length() > 0) {
                return 1;
            }
        }
        return 0;
    }

    public static void main(String[] args) {
        SharedFields.attempts++;
        SharedFields fields = new SharedFields();
        System.out.println(fields.scores() == null);
        fields.setScores((int[]) null);
        fields.setScores(1, 2);
        byte[] target = new byte[1];
        fields.fillInto(target);
        fields.fill();
        fields.finish();
        fields.hit();
        System.out.println(fields.scores()[1] + " " + target[0] + " " + fields.state() + loop() + attempts + Stored.limit);
        System.out.println(ObjectStreamClass.lookup(Stored.class).getFields().length);
        if (args.length > 0) {
            fields.scores()[0] = 9;
            System.out.println(fields.scores()[0]);
        }
    }
}
