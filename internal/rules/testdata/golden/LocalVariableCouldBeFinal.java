import java.util.List;

class LocalVariableCouldBeFinal {
    int sum(List<String> words, boolean flag) {
        int first = 1, second = words.size();
        int fixed = words.size(), moving = 0;
        @SuppressWarnings("unused")
        String label;
        if (flag) {
            label = "a";
        } else {
            label = "b";
        }
        for (String word : words) {
            moving += word.length();
        }
        int code = 66;
        System.out.println(flag ? 'a' : code);
        boolean again = false;
        while (again) {
            moving++;
        }
        return first + second + fixed + moving + label.length();
    }

    boolean same(String other) {
        String head = "a";
        return head + "b" == other;
    }
}
