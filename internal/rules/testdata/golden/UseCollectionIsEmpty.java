import java.util.*;

class UseCollectionIsEmpty {
    boolean test(List<String> list, Map<String, List<String>> map) {
        boolean empty = list.size() == 0 || 0 == list.size() || list.size() < 1 || 1 > list.size() || list.size() <= 0;
        boolean full = list.size() != 0 && 0 < list.size() && list.size() >= 1 && (map.size() > 0);
        boolean other = list.size() == 1 || list.size() > 1 || list.size() >= 0 || list.size() < 0;
        if (!(map.get("key").size() /* none */ == 0)) {
            return(list.size() == 0);
        }
        return empty && full && other && !(list.size() > 0);
    }

    static class Bag extends ArrayList<String> {
        @Override
        public boolean isEmpty() {
            return size() == 0;
        }

        boolean isFull() {
            return this.size() > 0;
        }
    }
}
