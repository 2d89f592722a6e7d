// What people call things for which the book has another word. Each line is one meaning, in both
// languages. The glossary's names need no line: they join the line that has one of them.

export const SYNONYMS = `
zero frequency, zero-frequency problem, zero probability, zero count, probability zero, 零概率, 零频, 概率为零, 概率为0
Laplace smoothing, add one, add one smoothing, plus one smoothing, Laplace estimator, 加一平滑, 加1平滑, 要加一, 要加1
additive smoothing, Lidstone smoothing, add k smoothing
amount of smoothing, smoothing parameter, smoothing strength, alpha, lambda, λ, 平滑参数, 平滑系数, 平滑的程度
EM algorithm, EM, expectation maximisation, 期望最大化, 期望极大, 最大期望
maximum likelihood estimate, maximum likelihood, MLE, 极大似然, 最大似然
MAP estimate, MAP, maximum a posteriori, 最大后验, 极大后验
Bayes theorem, Bayes rule, Bayes formula, Bayes law, 贝叶斯法则
base-rate fallacy, base rate neglect, false positive paradox, 假阳性悖论
naive Bayes, NB, NBC
Bayesian network, Bayes net, belief network
Gaussian, Gaussian distribution, normal distribution, normally distributed, bell curve, 高斯, 正态
Gaussian naive Bayes, GaussianNB, GNB
multinomial model, multinomial, MultinomialNB, 多项式
Bernoulli model, Bernoulli, BernoulliNB, 伯努利
logistic regression, logit model, LR, logistic回归
support vector machine, SVM
nearest neighbours, nearest neighbors, kNN, 近邻
scikit-learn, sklearn
logarithm, log, 对数
underflow, taking logs, taking logarithms, numerical stability, 取对数, 数值稳定, 概率太小, 数太小
attribute, feature, predictor
class, label, target
row, instance
continuous attribute, continuous, numeric, numerical, real valued, 连续值, 连续型, 数值型, 连续变量
categorical attribute, categorical, nominal, 离散值, 离散型, 类别型
discretisation, binning, bins, bucketing
missing, missing value, missing data, missing cell, NaN, null value, empty cell, 缺失, 缺失值, 空值
class imbalance, imbalanced, unbalanced, skewed classes, rare class, minority class, 不平衡, 不均衡, 稀有类别, 少数类
correlated, dependent, dependence, redundant, collinear, 相关, 冗余, 共线
overconfident, overconfidence, extreme probabilities, inaccurate probabilities, 过度自信, 过于自信, 概率不准
loss, cost, penalty, cost sensitive, 损失, 代价, 代价敏感
threshold, cutoff, cut off, 门限
decision boundary, decision surface, boundary, 分类边界, 决策面, 分界面
chunk, incremental, incremental learning, online learning, streaming, out of core, partial_fit, 增量学习, 在线学习, 分块
structure learning, learning a graph, learning a network, score and search, 结构学习, 学习结构
collider, v-structure, head to head
hidden variable, latent variable, hidden class, latent class, 潜变量
spam filter, spam detection, spam classification, junk mail, 垃圾邮件过滤, 垃圾短信
sentiment analysis, sentiment, opinion mining, 情感, 情感分类
stop word, stopword, 停用词
strengths, advantages, pros, benefits, 优点, 优势
weaknesses, disadvantages, cons, drawbacks, limitations, 缺点, 局限
pros and cons, strengths weaknesses, strengths and weaknesses, 优缺点, 优点缺点
uses of naive Bayes, applications, use cases, 应用场景, 适用场景, 用途
one page, cheat sheet, formula sheet, 一页, 总结, 速查, 公式大全
whole classifier, from scratch, 手写, 手撕, 从零实现, 完整的分类器, 整个分类器
implement, program, code, 实现, 编程, 代码
derive, derivation, prove, proof, 推导, 证明
choose, pick, select, tune, 选择, 选取, 调参, 选
read, load, 读取, 导入, 加载, 读入
compared, comparison, vs, versus, difference between, 比较, 区别, 对比, 差别, 异同
exercise, homework, 习题, 课后题, 课后习题, 练习题, 作业题
solution, answer, 解答, 答案, 题解
example, worked example, 例题, 例
review, revision, examination, exam, 复习, 考试, 期末
interview, viva, oral exam, 面试, 复试
Zhou, Zhou Zhihua, watermelon book, 西瓜书, 周志华
Li Hang, Statistical Learning Methods, 李航, 李航书, 统计学习方法
`
  .trim()
  .split("\n")
  .map((line) => line.split(", "));
