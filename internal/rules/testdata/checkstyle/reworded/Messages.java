package reworded;

class Messages{
    private java.util.List<String>all_names;
    private int x_offset = ( 1 + 2) * 3;
}
