class UselessStringValueOf {
    String test(int i, char c, char[] chars, StringBuilder b, java.util.List<char[]> list) {
        String plain = "a" + String.valueOf(i) + String.valueOf(i + 1) + String.valueOf(i * 2) + String.valueOf(i > 0 ? c : 'd');
        String first = String.valueOf(c) + "b";
        String two = String.valueOf(i) + String.valueOf(c);
        String sum = i + String.valueOf(i);
        String array = "c" + String.valueOf(chars) + String.valueOf(list.hashCode());
        return plain + first + two + sum + array + String.valueOf(b) + b.append("x");
    }
}
