public class IM_BAD_CHECK_FOR_ODD {
    public boolean isEven(int number) {
        return (number % 2) != 1;
    }

    public boolean notAnInteger(int number, double amount) {
        return number % 2 == 1 && amount % 2 == 1;
    }
}
