class InefficientEmptyStringCheck {
    boolean test(String s, char c) {
        boolean blank = s.trim().length() == 0 || s.trim().isEmpty() || 0 == (s + c).trim().length();
        boolean filled = s.trim().length() > 0 || !s.trim().isEmpty() || s.trim().length() != 0;
        return blank && filled && s.trim().length() == 1;
    }
}
