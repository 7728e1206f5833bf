format: 1
title: Week 1
problems: [double, toolbox]
timezone: Europe/Brussels
start: 2026-12-25 16:41:43
end: 2026-12-25 16:41:53
practice: true
attempts: 5
counterexamples: true
students:
  student-4: {extra: 1m}
