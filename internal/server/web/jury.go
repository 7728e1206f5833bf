package web

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/judge/judge/internal/server/contest"
	"github.com/judge/judge/internal/server/model"
	"github.com/judge/judge/internal/server/storage"
)

const juryPath, answerForm = "/jury", "/jury/answer"

// shownAnswers is how many of the latest answers and announcements the jury's page has, unless it is asked for all.
const shownAnswers = 50

func juryRoutes() []route {
	return []route{
		get(livePath, users, (*visit).awaitChange),
		get(clarificationsForm, users, (*visit).clarificationsPage),
		post(clarificationsForm, users, (*visit).ask, clarificationsForm),

		get(juryPath, staff, (*visit).juryPage),
		get("/jury/waiting", staff, (*visit).waitingPage),
		post("/jury/announce", staff, (*visit).announce, juryPath),
		get(answerForm, staff, (*visit).answerPage),
		post(answerForm, staff, (*visit).answerQuestion, answerForm),
	}
}

// juryItem is a clarification in full, as only the jury may see it.
type juryItem struct {
	model.Clarification
	In        *contest.Event
	About     string
	From, Who model.User
}

// juryItem returns errNotFound if the event has left the course. People has the users that were read before.
func (v *visit) juryItem(c model.Clarification, people map[int64]model.User) (item juryItem, err error) {
	item = juryItem{Clarification: c, In: v.course.Event(c.Event)}
	if item.In == nil {
		return item, errNotFound
	}
	item.About, err = v.topicName(item.In, c.Problem)
	if errors.Is(err, errNotFound) {
		item.About = c.Problem + " (removed)"
	} else if err != nil {
		return item, err
	}
	for _, id := range []int64{c.Asker, c.AnsweredBy} {
		if _, isKnown := people[id]; isKnown || id == 0 {
			continue
		}
		if people[id], err = v.Storage.User(id); err != nil {
			return item, err
		}
	}
	item.From = people[c.Asker]
	item.Who = people[c.AnsweredBy]
	return item, nil
}

// countWaiting counts the questions that have no answer, for the bar of each page of the staff's.
func (v *visit) countWaiting() (count int) {
	if !v.isStaff() || v.Storage == nil {
		return 0
	}
	events, err := v.Storage.EventsOfWaiting()
	if err != nil {
		// The page may be the very one that reports a broken database, so it goes on.
		v.Log.Error("the questions that wait were not counted", "error", err)
	}
	for _, id := range events {
		if v.course.Event(id) != nil {
			count++
		}
	}
	return count
}

// waitingPage has nothing but the bar. It brings the count up to date on a page that would cost much to make again.
func (v *visit) waitingPage() error { return v.render(http.StatusOK, "waiting", "Jury", nil) }

type juryPage struct {
	// Waiting has the longest wait first, and Answered the latest answer. More counts those that are left out.
	Waiting, Answered []juryItem
	More              int
	Events            []eventTopics
	Longest           int
}

type eventTopics struct {
	Event  *contest.Event
	Topics []topic
}

func (v *visit) juryPage() error {
	if err := v.followChanges(0); err != nil {
		return err
	}
	all, err := v.Storage.Clarifications()
	if err != nil {
		return err
	}
	body := juryPage{Longest: longestAnswer}
	people := map[int64]model.User{}
	for _, c := range all {
		item, err := v.juryItem(c, people)
		switch {
		case errors.Is(err, errNotFound):
		case err != nil:
			return err
		case c.Answer == "":
			body.Waiting = append(body.Waiting, item)
		case len(body.Answered) < shownAnswers || v.r.URL.Query().Has("all"):
			body.Answered = append(body.Answered, item)
		default:
			body.More++
		}
	}
	slices.Reverse(body.Waiting)
	for _, e := range v.course.Events {
		if !hasJury(e) {
			continue
		}
		topics, err := v.topics(e)
		if err != nil {
			return err
		}
		body.Events = append(body.Events, eventTopics{e, topics})
	}
	return v.render(http.StatusOK, "jury", "Jury", body)
}

func (v *visit) announce() (err error) {
	event, problem, _ := strings.Cut(v.r.PostFormValue("about"), "/")
	e := v.course.Event(event)
	if !v.mayAsk(e) {
		return refusef(http.StatusBadRequest, "Choose from the list what it is about.")
	}
	if err := v.checkTopic(e, problem); err != nil {
		return err
	}
	c := model.Clarification{Event: e.ID, Problem: problem, AnsweredBy: v.user.ID, Answered: v.now}
	if c.Answer, err = v.readText("answer", "announcement", longestAnswer); err != nil {
		return err
	}
	if err := v.Storage.Announce(&c); err != nil {
		return err
	}
	v.openPages.wake(everyPage)
	return v.redirect(fmt.Sprint(juryPath, "#clarification-", c.ID))
}

// namedQuestion returns the one that the address or the form names.
func (v *visit) namedQuestion() (juryItem, error) {
	id, _ := strconv.ParseInt(v.r.FormValue("question"), 10, 64) // nothing has the id 0
	c, err := v.Storage.Clarification(id)
	if err != nil {
		return juryItem{}, err
	}
	return v.juryItem(c, map[int64]model.User{})
}

type answerPage struct {
	Item   juryItem
	Topics []topic
	// These fill the form in. Seen is the version that whoever sends it has read.
	Problem, Wording, Answer       string
	Seen                           int
	LongestQuestion, LongestAnswer int
}

func (v *visit) answerPage() error {
	// The address that a refused form leads to has no question, and its page is kept only for a while.
	if v.r.FormValue("question") == "" && v.refused == nil {
		return v.redirect(juryPath)
	}
	if err := v.followChanges(0); err != nil {
		return err
	}
	item, err := v.namedQuestion()
	if err != nil {
		return err
	}
	body := answerPage{
		Item: item, Problem: item.Problem, Wording: cmp.Or(item.Wording, item.Question), Answer: item.Answer,
		Seen: item.Version, LongestQuestion: longestQuestion, LongestAnswer: longestAnswer,
	}
	if v.refused != nil {
		body.Problem = v.r.PostFormValue("problem")
		body.Wording = v.r.PostFormValue("text")
		body.Answer = v.r.PostFormValue("answer")
	}
	// A form that comes back for another reason has not told its sender of a colleague's answer.
	if v.refused != nil && v.refused.status != http.StatusConflict {
		body.Seen = v.seenVersion()
	}
	if body.Topics, err = v.topics(item.In); err != nil {
		return err
	}
	return v.render(http.StatusOK, "answer", "Answer", body)
}

func (v *visit) seenVersion() int {
	version, _ := strconv.Atoi(v.r.PostFormValue("version")) // with none, only a first answer is taken
	return version
}

func (v *visit) answerQuestion() error {
	item, err := v.namedQuestion()
	if err != nil {
		return err
	}
	c := item.Clarification
	c.Version = v.seenVersion()
	c.Problem = v.r.PostFormValue("problem")
	c.IsPublic = v.r.PostFormValue("to") == "all"
	c.AnsweredBy = v.user.ID
	c.Answered = v.now
	if err := v.checkTopic(item.In, c.Problem); err != nil {
		return err
	}
	if c.Answer, err = v.readText("answer", "answer", longestAnswer); err != nil {
		return err
	}
	if c.IsPublic && !c.IsAnnouncement() {
		if c.Wording, err = v.readText("text", "question", longestQuestion); err != nil {
			return err
		}
	}
	err = v.Storage.Answer(c)
	if errors.Is(err, storage.ErrAnswered) {
		return refusef(http.StatusConflict, "This was answered while you wrote, so yours was not sent. "+
			"Read that answer. If you send yours again, it takes its place.")
	}
	if err != nil {
		return err
	}
	isForAll := c.IsPublic || item.IsPublic
	v.openPages.wake(func(p *openPage) bool { return isForAll || p.isStaff || p.user == c.Asker })
	return v.redirect(juryPath)
}
