class SimplifyBooleanExpressions {
    Object test(boolean b, Boolean boxed, int i, double d, Object o, java.util.List<String> list) {
        boolean plain = b == true || false == b || b != true || !(b == false) || (!b) == false;
        boolean ordered = (i < 1) == false || (d < 1) == false || o instanceof String == false;
        if (boxed == true && plain != false && (ordered = b) == true) {
            return boxed == true;
        }
        if (o instanceof String s == false) {
            return boxed == false;
        }
        return list.add("x") == true;
    }
}
