import java.text.*;
import java.util.Date;
import java.util.function.Supplier;

public class UnsynchronizedStaticFormatter {
    private static final DateFormat DAY = new SimpleDateFormat("yyyy");
    private static DateFormat lazy;

    public String show(Date date) throws ParseException {
        final String text = DAY.format(date);
        System.out.println(DAY.format(date)
            + DAY.format(date));
        return text;
    }

    public Supplier<String> later(Date date) {
        return () -> DAY.format(date);
    }

    public String unset(Date date) {
        return lazy.format(date);
    }

    public boolean tested(Date date) {
        if (DAY.format(date).isEmpty()) {
            return true;
        }
        return false;
    }
}
