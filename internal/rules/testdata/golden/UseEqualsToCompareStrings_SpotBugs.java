public class UseEqualsToCompareStrings_SpotBugs {
    private String role = System.getProperty("role");

    public boolean isAdmin(int level) {
        return level == 9 || role == "admin";
    }

    public boolean isNamed(String name) {
        return name != "";
    }

    public boolean oneIsAnEnum(Thread thread) {
        return thread.getState() == Thread.State.NEW && thread.getName() == System.getProperty("name");
    }
}
