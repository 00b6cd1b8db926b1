import java.util.Map;

class SimplifiedTernary {
    boolean all(boolean a, boolean b, double x, Boolean boxed, Object o, Map<String, Boolean> flags) {
        a = a || b ? false : x > 0;
        a = x > 0 ? b : true;
        a = !(a ? b || x > 0 : false);
        a = o instanceof String s ? s.isEmpty() : true;
        boxed = a ? true : boxed;
        boxed = a ? false : null;
        o = a ? true : o;
        o = a ? true : flags.get("on");
        a = b ? true : false;
        a = b ? true : flags.get("on");
        return a ? true : flags.keySet().isEmpty();
    }
}
