public class UnusedPrivateField_SpotBugs {
    private int first;
    private int second;
    int visible;
}
