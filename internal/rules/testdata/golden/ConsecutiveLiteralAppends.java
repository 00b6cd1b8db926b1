class ConsecutiveLiteralAppends {
    private static final String NAME = "name";

    String chain(String s) {
        StringBuilder out = new StringBuilder();
        out.append(s).append('"').append("a").append('\'').append(1).append(s);
        out.append("\1").append("2").append(s);
        return out.toString();
    }

    String statements(String s) {
        StringBuilder out = new StringBuilder("<");
        // the tag
        out.append("p");
        out.append(">").append(s);
        out.append("A first line that is long enough to stand on its own.\n");
        out.append("A second line that is long enough to stand on its own.\n");
        return out.toString();
    }

    String named(String s) {
        StringBuffer out = new StringBuffer();
        out.append('a').append('b').append(NAME).append(1.5).append(s);
        return out.toString();
    }

    String apart(boolean b) {
        StringBuilder out = new StringBuilder();
        out.append("a");
        System.out.println();
        out.append("b");
        if (b) {
            out.append("c");
        }
        return out.toString();
    }
}
