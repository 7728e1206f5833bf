timezone: Europe/Brussels
deadline: 2026-11-01 23:59
late: {penalty: 10%, per: 1d, grace: 15m, max: 50%}
students:
  student-1: {extension: 2d, handed_in: 2026-11-03 20:00}
  student-2: {handed_in: 2026-11-03 09:30}
  student-3:
    deadline: 2026-11-08 12:00
    handed_in: 2026-11-08 12:10
    marks:
      double: {score: 30, reason: Right but for one name.}
  student-4:
    handed_in: 2026-11-02 08:00
    marks:
      double: {add: -5, reason: Treats one number apart.}
