public class DMI_INVOKING_TOSTRING_ON_ARRAY {
    void print(String[] names, int[][] grid, char[] password, StringBuilder log) {
        System.out.println(names);
        log.append(grid);
        log.append(password.toString());
        log.append(new int[] {1, 2}.toString());
    }

    String secrets(byte[] key, String[] tokens) {
        String first = "bad key: " + key;
        return first + tokens;
    }

    String joined(String[] names) {
        return "names: " + names;
    }
}
