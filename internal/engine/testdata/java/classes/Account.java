package course;

import java.util.List;
import java.util.Optional;
import java.util.stream.*;

public class Account {
    short limit;
    private long money, secret;

    Account(String owner) {}

    Account(Account other) {}

    private Account(int money) {
        if (money < 0) throw new IllegalArgumentException("negative");
        this.money = money;
    }

    long getBalance() { return money; }

    void rename(boolean quietly) {}

    void absorb(List<? extends Account> others, Optional<Account> heir) {
        for (Account other : others) {
            money += other.money;
            other.money = 0;
        }
        heir.ifPresent(account -> account.money += money);
    }

    Account split() {
        money /= 2;
        return new Account((int) money) {};
    }

    Account parent() { return null; }

    void report() { System.out.println(money); }

    void wait_() {}

    Stream<Integer> days() { return Stream.of(0).flatMap(first -> Stream.iterate(first, day -> day + 1)); }

    IntStream fees() { return IntStream.range(0, 2).map(fee -> { throw new IllegalStateException("late"); }); }

    int[] digits() { return Long.toString(money).chars().map(digit -> digit - '0').toArray(); }
} // end

class Solution {
    private int tickets;

    class Set {
        int count(java.util.TreeSet<String> words) { return words.size(); }
    }

    int nextTicket() { return ++tickets; }

    static long sumOf(Deque<Long> deque) {
        long sum = 0;
        for (long item : deque) sum += item;
        return sum;
    }
}
