package marks

import (
	"fmt"
	"io"
	"slices"

	"github.com/judge/judge/internal/class"
	"github.com/judge/judge/internal/class/gradebook"
	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/server/storage"
)

// maxNewAccounts bounds an import, since each password takes a while to hash.
const maxNewAccounts = 5000

// Enrolment is what importing a roster would do.
type Enrolment struct {
	Additions
	Present []PresentStudent
	// Warnings say what had to be guessed in the roster.
	Warnings []string
}

// Additions is what a roster adds to the database.
type Additions struct {
	New []NewStudent
	// Aliases has the ids that accounts lack, such as an e-mail address to sign in with, by the user's ID.
	Aliases map[int64][]string
}

// NewStudent is someone on a roster who has no account.
type NewStudent struct {
	Login, Name string
	Aliases     []string
}

func (s NewStudent) user() model.User {
	return model.User{Login: s.Login, Name: s.Name, Role: model.Student, Aliases: s.Aliases}
}

// PresentStudent is a roster's row with the account that it stands for.
type PresentStudent struct {
	Row     class.Person
	Account model.User
}

// PlanEnrolment reads a roster, and finds out who on it has an account. It changes nothing.
func PlanEnrolment(db *storage.DB, rosterPath string) (Enrolment, error) {
	roster, warnings, err := gradebook.ReadRoster(rosterPath)
	if err != nil {
		return Enrolment{}, err
	}
	users, err := db.Users()
	if err != nil {
		return Enrolment{}, err
	}
	plan := Enrolment{Warnings: warnings}
	plan.Aliases = map[int64][]string{}
	known := index(users, roster)
	for _, p := range roster {
		// A platform's own number may be another student's id, and Moodle's changes with each assignment.
		p.Aliases = slices.DeleteFunc(p.Aliases, func(id string) bool { return id == p.Listing.Number })
		if owner, taken := known.logins[model.Fold(p.ID)]; taken && sharesOnlyARowNumber(owner, p) {
			const clash = "%s: %q has the id %s, which is the login of %q; " +
				"if that column only counts the rows, remove it, and give ids that are each student's own"
			return Enrolment{}, fmt.Errorf(clash, rosterPath, p.Name, p.ID, owner.Name)
		}
		if account, found := known.find(p); found {
			plan.Present = append(plan.Present, PresentStudent{Row: p, Account: account})
			if ids := known.claimIDs(account, p); len(ids) > 0 {
				plan.Aliases[account.ID] = append(plan.Aliases[account.ID], ids...)
			}
			continue
		}
		student := NewStudent{Login: p.ID, Name: p.Name, Aliases: p.Aliases}
		if err := storage.CheckUser(student.user()); err != nil {
			return Enrolment{}, fmt.Errorf("%s: %w", rosterPath, err)
		}
		plan.New = append(plan.New, student)
	}
	if len(plan.New) > maxNewAccounts {
		return Enrolment{}, fmt.Errorf("%s: %w", rosterPath, errTooMany())
	}
	return plan, nil
}

func errTooMany() error {
	return storage.Refusal(fmt.Sprintf("more than the limit of %d new students; split it", maxNewAccounts))
}

// Save gives each new student an account, and adds the aliases. After an error, nothing has been added.
func (a Additions) Save(db *storage.DB, withPasswords bool) (added []*storage.Account, err error) {
	if len(a.New) > maxNewAccounts {
		return nil, errTooMany()
	}
	for _, student := range a.New {
		account := &storage.Account{User: student.user(), NoPassword: !withPasswords}
		if withPasswords {
			account.Password = storage.NewPassword()
		}
		added = append(added, account)
	}
	if err := db.AddRoster(added, a.Aliases); err != nil {
		return nil, err
	}
	return added, nil
}

// accounts finds users by their folded ids.
type accounts struct {
	logins map[string]model.User
	// others has, under each of their ids, the users whose login is no row's own id.
	others map[string][]model.User
	// taken has every id of an account, and shared those that several rows of the roster have.
	taken, shared map[string]bool
}

func index(users []model.User, roster []class.Person) accounts {
	a := accounts{logins: map[string]model.User{}, others: map[string][]model.User{}}
	a.taken = map[string]bool{}
	a.shared = map[string]bool{}
	listed := map[string]bool{}
	rowOf := map[string]int{}
	for row, p := range roster {
		listed[model.Fold(p.ID)] = true
		for _, id := range append([]string{p.ID}, p.Aliases...) {
			if earlier, isSeen := rowOf[model.Fold(id)]; isSeen && earlier != row {
				a.shared[model.Fold(id)] = true
			}
			rowOf[model.Fold(id)] = row
		}
	}
	for _, u := range users {
		for _, id := range append([]string{u.Login}, u.Aliases...) {
			a.taken[model.Fold(id)] = true
		}
		a.logins[model.Fold(u.Login)] = u
		if !listed[model.Fold(u.Login)] {
			for _, id := range append([]string{u.Login}, u.Aliases...) {
				a.others[model.Fold(id)] = append(a.others[model.Fold(id)], u)
			}
		}
	}
	return a
}

// find returns a person's account. Two people may share an alias, so there the names must agree too.
func (a accounts) find(p class.Person) (user model.User, found bool) {
	if user, found := a.logins[model.Fold(p.ID)]; found {
		return user, true
	}
	if others := a.others[model.Fold(p.ID)]; len(others) > 0 {
		return others[0], true
	}
	for _, id := range p.Aliases {
		for _, u := range a.others[model.Fold(id)] {
			if model.Fold(u.Login) == model.Fold(id) || model.Fold(u.Name) == model.Fold(p.Name) {
				return u, true
			}
		}
	}
	return model.User{}, false
}

// claimIDs returns the ids of a roster's row that its account is to get. An id can let its owner sign in, so staff get
// none, and nobody gets one that someone else has too.
func (a accounts) claimIDs(account model.User, p class.Person) (ids []string) {
	if account.Role.IsStaff() {
		return nil
	}
	for _, id := range append([]string{p.ID}, p.Aliases...) {
		folded := model.Fold(id)
		isLasting := id != p.Listing.Number && !gradebook.IsRowNumber(id)
		if isLasting && !a.taken[folded] && !a.shared[folded] {
			a.taken[folded] = true
			ids = append(ids, id)
		}
	}
	return ids
}

// sharesOnlyARowNumber reports whether a user, whose login is a person's id, is plainly someone else. That happens when
// the rosters of two sections are both numbered from 1.
func sharesOnlyARowNumber(u model.User, p class.Person) bool {
	sharesAlias := slices.ContainsFunc(p.Aliases, func(id string) bool {
		return slices.ContainsFunc(u.Aliases, func(other string) bool { return model.Fold(other) == model.Fold(id) })
	})
	hasNames := u.Name != u.Login && p.Name != p.ID
	hasAliases := len(u.Aliases) > 0 && len(p.Aliases) > 0
	differs := hasAliases
	if hasNames {
		differs = model.Fold(u.Name) != model.Fold(p.Name)
	}
	return gradebook.IsRowNumber(p.ID) && differs && !sharesAlias
}

// WritePasswords writes login, name and password as CSV, in which no cell is read as a formula.
func WritePasswords(w io.Writer, added []*storage.Account) error {
	rows := [][]string{{"login", "name", "password"}}
	for _, a := range added {
		rows = append(rows, []string{a.Login, a.Name, a.Password})
	}
	return gradebook.WriteText(w, rows)
}
