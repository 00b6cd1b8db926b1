class UnnecessaryConversionTemporary {
    String show(int i, double d, String s, Long boxed) {
        String plain = new Integer(i).toString() + new Double(i).toString() + new Long(boxed).toString();
        String narrowed = new Float(d).toString();
        String parsed = new Integer(s).toString();
        return plain + narrowed + parsed;
    }
}
