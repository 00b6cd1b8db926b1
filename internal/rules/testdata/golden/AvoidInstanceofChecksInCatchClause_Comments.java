class Comments {
    int parse(String digits) {
        try {
            return Integer.parseInt(digits);
        } catch (RuntimeException e) {
            // Bad input counts as zero.
            if (e instanceof NumberFormatException) {
                return 0;
            }
            // Anything else is our fault.
            return -1;
        }
    }
}
